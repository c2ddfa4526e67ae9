from typing import Any

from django import forms
from django.forms import model_to_dict
from django.utils.translation import gettext_lazy as _

from ratings.organisers.forms.reports import TournamentForm
from ratings.tournaments.models import Tournament


class AnnounceForm(TournamentForm):
    time_control = forms.CharField(label=_("Time control"), max_length=200, required=False)
    arbiter = forms.CharField(label=_("Arbiter"), max_length=200, required=False)


class ChangeAnnouncementForm(AnnounceForm):
    """Saves only the fields that the user changed, so a clubmate's edit of another survives."""

    def __init__(self, tournament: Tournament, sent: Any) -> None:
        super().__init__(sent, initial=model_to_dict(tournament, list(self.base_fields)))
        for field in self.fields.values():
            field.show_hidden_initial = True

    def changed_details(self) -> dict[str, Any]:
        return {name: self.cleaned_data[name] for name in self.changed_data}
