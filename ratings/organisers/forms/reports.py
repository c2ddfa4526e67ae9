from typing import Any

from django import forms
from django.contrib.auth.models import User
from django.forms import model_to_dict
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from ratings.formats.limits import LONGEST_NAME
from ratings.reports.placing import tournaments_of
from ratings.tournaments.models import Category, Report, Tournament
from ratings.web.forms import DayField

RECENT_TOURNAMENTS = 100


def _whole_or_part() -> forms.Field:
    return forms.TypedChoiceField(
        label=_("What does the file hold?"),
        choices=[
            ("", _("Work it out from the file. The preview says how it was taken.")),
            (True, _("Only some rounds or games. The others stay as they are.")),
            (False, _("The whole tournament so far. Games that it lacks are to be removed.")),
        ],
        coerce=lambda value: value == "True",
        empty_value=None,
        required=False,
        initial="",
        widget=forms.RadioSelect,
    )


class UploadForm(forms.Form):
    file = forms.FileField(
        label=_("Result file"),
        error_messages={
            "required": _("Choose a file first."),
            "empty": _("This file is empty. Export it again."),
        },
    )


class VersionForm(UploadForm):
    partial = _whole_or_part()


class TournamentForm(forms.Form):
    name = forms.CharField(label=_("Name of the tournament"), max_length=LONGEST_NAME)
    start = DayField(label=_("First day"))
    end = DayField(label=_("Last day"))
    category = forms.ModelChoiceField(Category.objects.all(), label=_("Category"), empty_label="")
    system = forms.ChoiceField(
        label=_("System"), choices=[("", ""), *Tournament.System.choices], required=False
    )
    place = forms.CharField(label=_("Place"), max_length=200, required=False)


class TournamentField(forms.ModelChoiceField):
    def label_from_instance(self, obj: Any) -> str:
        return f"{obj.name}, {obj.end}"


class DetailsForm(TournamentForm):
    id_kind = forms.ChoiceField(
        label=_("The ids in the file are"),
        choices=[("", _("to be found out from the names")), *Report.IdKind.choices],
        widget=forms.RadioSelect,
        required=False,
    )
    tournament = TournamentField(
        Tournament.objects.none(),
        label=_("It belongs to"),
        empty_label=_("a new tournament"),
        required=False,
        help_text=_("Choose the tournament if these are further rounds of it, or a new version."),
    )
    partial = _whole_or_part()

    def __init__(self, report: Report, user: User, sent: Any, hints: dict[str, Any]) -> None:
        stored = {name: getattr(report, name) for name in self.base_fields}
        stored["partial"] = "" if report.partial is None else report.partial
        super().__init__(sent, initial=stored | hints, use_required_attribute=False)
        own = tournaments_of(report.sender or user).order_by("-end")
        ids = [*own.values_list("pk", flat=True)[:RECENT_TOURNAMENTS], report.tournament_id]
        offered: Any = self.fields["tournament"]
        offered.queryset = Tournament.objects.filter(pk__in=filter(None, ids)).order_by("-end")
        if not any(ids) or report.state != Report.State.DRAFT or report.was_typed:
            del self.fields["partial"]
        if not any(ids) or report.state != Report.State.DRAFT:
            del self.fields["tournament"]
        if not any(entrant.unsure_id for entrant in report.event.entrants):
            del self.fields["id_kind"]

    def clean(self) -> dict[str, Any]:
        given = self.cleaned_data
        if given.get("partial") and "tournament" in given and not given["tournament"]:
            self.add_error("tournament", gettext("Choose the tournament that this is a part of."))
        return given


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
