from django import forms
from django.utils.translation import gettext_lazy as _

from ratings.organisers.forms.reports import TournamentForm


class AnnounceForm(TournamentForm):
    time_control = forms.CharField(label=_("Time control"), max_length=200, required=False)
    arbiter = forms.CharField(label=_("Arbiter"), max_length=200, required=False)
