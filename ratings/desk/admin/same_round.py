"""The warning that moving games would give a player two in one round."""

from collections.abc import Iterable
from typing import Any

from django import forms
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from ratings.desk.kit.forms import ReasonForm
from ratings.tournaments.amending import same_round_games
from ratings.tournaments.models import Game
from ratings.words import say


class MovingForm(ReasonForm):
    """Moves games to its `player`. A second game in one round needs a tick."""

    same_round = forms.CharField(
        label=_("Move it all the same"), required=False, widget=forms.HiddenInput
    )

    def chosen_games(self) -> Iterable[Game]:
        raise NotImplementedError

    def clean(self) -> dict[str, Any]:
        values = self.cleaned_data
        if self.errors or not (clashes := same_round_games(self.chosen_games(), values["player"])):
            return values
        # The tick names the games that were shown, so it does not cover another choice.
        shown = " ".join(map(str, [values["player"].pk, *(game.pk for game in clashes)]))
        if values["same_round"] == shown:
            return values
        self.fields["same_round"].widget = forms.CheckboxInput({"value": shown}, lambda _: False)
        warnings = (
            say(
                "{player} already plays in round {round} of {tournament}, on {day}.",
                player=values["player"],
                round=game.round,
                tournament=game.tournament.name,
                day=game.day,
            )
            for game in clashes
        )
        raise forms.ValidationError([warning.text(gettext) for warning in warnings])
