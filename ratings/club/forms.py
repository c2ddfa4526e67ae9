"""The forms of a club's start and of its files."""

from django import forms
from django.utils.translation import gettext_lazy as _

EMPTY = {"empty": _("This file is empty. Export it again.")}


class FilesForm(forms.Form):
    file = forms.FileField(required=False, error_messages=EMPTY)
    members = forms.FileField(
        label=_("List of members"),
        required=False,
        error_messages=EMPTY,
        help_text=_("Only needed for members without a game, or if the results give numbers."),
    )


class StartForm(FilesForm):
    name = forms.CharField(label=_("Name of the club"), max_length=200)
    plays = forms.ChoiceField(
        label=_("What do you play?"),
        choices=[
            ("two", _("Games of two players, such as chess, draughts or table tennis")),
            ("many", _("Games of many players, such as most board games")),
        ],
        initial="two",
        widget=forms.RadioSelect,
    )
