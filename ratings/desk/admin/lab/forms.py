"""The forms that start a study."""

import re
from typing import Any

from django import forms
from django.conf import settings
from django.core.files.uploadedfile import UploadedFile
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from ratings.base.bulk import batches
from ratings.desk.admin.lists.choices import rule_set_choices
from ratings.desk.admin.lists.options_form import OptionsForm, shown_value
from ratings.engine.columns import HIGHEST_COMPUTED_RATING
from ratings.engine.rule_set import RuleSet
from ratings.formats.limits import check_size
from ratings.lab.search.optimising import movable_options, options_to_move
from ratings.lists.models import RatingList
from ratings.players.models import Player
from ratings.web.forms import DayField, refusals_on
from ratings.words import Refusal, say

ID_AND_RATING = re.compile(r"(\S.*?)[\s,;:=]+([1-9][0-9]{0,3})")


class ListForm(forms.Form):
    rating_list = forms.ModelChoiceField(
        RatingList.objects.all(), label=_("Rating list"), empty_label=None
    )


class RulesForm(ListForm):
    rules = forms.ChoiceField(
        label=_("Rules to try"),
        required=False,
        choices=lambda: [("", gettext("Its own, with other options")), *rule_set_choices()],
        help_text=_("The options come next."),
    )


def _start_field() -> DayField:
    return DayField(
        label=_("Start from"),
        required=False,
        help_text=_("Earlier lists stay as they were published. Empty: from the very first."),
    )


class SearchForm(forms.Form):
    moving = forms.MultipleChoiceField(
        label=_("Options that may move"),
        widget=forms.CheckboxSelectMultiple,
        error_messages={"required": _("Tick at least one option.")},
        help_text=_("Each starts from the value shown. A few at a time work best."),
    )
    later_from = DayField(
        label=_("Judge on the lists from"),
        required=False,
        help_text=_("The search never sees these. Empty: those with the last third of the games."),
    )
    start = _start_field()

    def __init__(self, *args: Any, rules: RuleSet, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.rules = rules
        self.fields["moving"].choices = [  # type: ignore[attr-defined]
            (info.key, f"{gettext(info.label)} ({shown_value(info)})")
            for info in movable_options(rules)
        ]

    def clean_moving(self) -> list[str]:
        with refusals_on(self, "moving"):
            return [info.key for info in options_to_move(self.rules, self.cleaned_data["moving"])]
        return []


class ReplayForm(OptionsForm):
    start = _start_field()
    beside = forms.MultipleChoiceField(
        label=_("Also compare with"),
        required=False,
        choices=rule_set_choices,
        widget=forms.CheckboxSelectMultiple,
        help_text=_("At most three, each with its usual options."),
    )

    def clean_beside(self) -> list[str]:
        if len(names := list(dict.fromkeys(self.cleaned_data["beside"]))) > 3:
            raise forms.ValidationError(
                _("Choose at most three, so that the charts stay readable.")
            )
        return names


class HealthForm(ListForm):
    start = DayField(label=_("Start from"), required=False, help_text=_("Empty: the first list."))


class MovingInForm(ListForm):
    day = DayField(
        label=_("Rating date"), help_text=_("One that is published here, or the next to come.")
    )
    file = forms.FileField(
        label=_("The old system's list of that date"),
        help_text=_(
            "A table with the columns id and rating, and games if you have them (CSV or a "
            "spreadsheet), or the Belgian member list."
        ),
    )

    def clean_file(self) -> UploadedFile:
        file = self.cleaned_data["file"]
        with refusals_on(self, "file"):
            check_size(settings.UPLOAD_LIMITS, size=file.size)
        return file


class FitForm(ListForm):
    day = DayField(
        label=_("Date of the opening list"),
        help_text=_("The games before this day are fitted. Later ones are rated as usual."),
    )
    mean = forms.IntegerField(
        label=_("Mean rating"), initial=1600, min_value=100, max_value=HIGHEST_COMPUTED_RATING // 2
    )
    known = forms.CharField(
        label=_("Known players"),
        required=False,
        widget=forms.Textarea({"rows": 4}),
        help_text=_(
            "An id and a rating on each line, as in 17 1850. These players keep their ratings, "
            "and set the level in place of the mean."
        ),
    )
    fewest_games = forms.IntegerField(
        label=_("Games needed for a rating"), initial=5, min_value=1, max_value=1000
    )
    established = forms.BooleanField(
        label=_("Count every fitted rating as established"),
        initial=True,
        required=False,
        help_text=_(
            "Game counts are raised where the rules need it. Otherwise, games against players "
            "who have few may not be rated."
        ),
    )

    def clean_known(self) -> dict[int, int]:
        """Return the ratings by player id."""
        with refusals_on(self, "known"):
            return _known_players(self.cleaned_data["known"])
        return {}


def _known_players(text: str) -> dict[int, int]:
    given: dict[str, tuple[int, int]] = {}
    for line, words in enumerate(text.splitlines(), 1):
        if found := ID_AND_RATING.fullmatch(words.strip()[:100]):
            if given.setdefault(found[1], (line, int(found[2])))[0] != line:
                raise Refusal(say("The id {id} is given twice.", id=found[1]), line)
        elif words.strip():
            raise Refusal(say("Write an id and a rating, as in 17 1850."), line)
    keys: dict[str, Any] = {}
    for ids in batches(given):
        players = Player.objects.filter(member_id__in=ids, merged_into=None)
        keys |= dict(players.values_list("member_id", "id"))
    for member_id, (line, _rating) in given.items():
        if member_id not in keys:
            raise Refusal(say("No player has the id {id}.", id=member_id), line)
    return {keys[member_id]: rating for member_id, (_line, rating) in given.items()}
