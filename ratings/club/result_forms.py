"""The forms for one result of a club evening."""

import secrets
from collections.abc import Sequence
from typing import Any

from django import forms
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from ratings.formats.limits import LONGEST_NAME
from ratings.names.folding import fold
from ratings.players.models import Player
from ratings.reports.club.evening import MOST_PLAYERS, Place
from ratings.reports.matching.directory import Directory
from ratings.reports.matching.match import FoundPlayer
from ratings.reports.twins import players_on_record

NEWCOMER = "new"
MOST_OFFERED = 6
PLAYERS_IN_SIGHT = 12
NEWCOMER_ROWS = 6
PLACES = {"1-0": (1, 2), "draw": (1, 1), "0-1": (2, 1)}


class ResultForm(forms.Form):
    """A typed name is a member's or a newcomer's. If it is only like a member's, the form asks."""

    key = forms.CharField(max_length=40, widget=forms.HiddenInput)

    def __init__(self, data: Any, players: Sequence[Player]) -> None:
        super().__init__(data, initial={"key": secrets.token_urlsafe(12)})
        self.players = players
        self.places: list[Place] = []
        self.questions: list[tuple[str, str, list[FoundPlayer], bool]] = []
        """The name of each question's field, the typed name, whom it may mean, and whether it may
        be a newcomer's."""

    @property
    def answers(self) -> dict[str, str]:
        """The questions that are answered, to be sent again with those that are not."""
        asked = {question[0] for question in self.questions}
        return {k: v for k, v in self.data.items() if k.startswith("is-") and k not in asked}

    def is_complete(self) -> bool:
        return self.is_valid() and not self.questions

    def _who(self, typed: str) -> Player | str:
        name = fold(typed)
        same = Directory().named({name})[name] if name else set()
        if len(same) == 1:
            return Player.objects.get(pk=same.pop().key)
        alike = sorted(same) or players_on_record().of(typed)
        field = f"is-{name}"
        answer = self.data.get(field)
        for each in alike:
            if answer == str(each.key):
                return Player.objects.get(pk=each.key)
        if alike and (same or answer != NEWCOMER):
            self.questions.append((field, typed, alike[:MOST_OFFERED], not same))
        return typed


def _name_field(label: Any) -> forms.CharField:
    hints = {"autocomplete": "off", "autocapitalize": "words", "placeholder": label}
    return forms.CharField(
        label=label, required=False, max_length=LONGEST_NAME, widget=forms.TextInput(hints)
    )


def _place_field(label: Any) -> forms.IntegerField:
    return forms.IntegerField(label=label, required=False, min_value=1, max_value=MOST_PLAYERS)


class TwoPlayersForm(ResultForm):
    white = forms.ModelChoiceField(Player.objects.all(), required=False)
    black = forms.ModelChoiceField(Player.objects.all(), required=False)
    white_name = _name_field(_("or type a name"))
    black_name = _name_field(_("or type a name"))
    result = forms.ChoiceField(choices=[(code, code) for code in PLACES])

    def sides(self) -> list[tuple[str, Any, Any]]:
        return [
            (gettext("First player"), self["white"], self["white_name"]),
            (gettext("Second player"), self["black"], self["black_name"]),
        ]

    def clean(self) -> None:
        given = self.cleaned_data
        # A chosen name cannot be unchosen without JavaScript, so a typed one goes before it.
        sides = [
            self._who(typed) if (typed := given.get(f"{side}_name")) else given.get(side)
            for side in ("white", "black")
        ]
        players = [each for each in sides if each]
        if len(players) < 2 or "result" not in given:
            raise forms.ValidationError(gettext("Choose two players, and then the result."))
        self.places = list(zip(players, PLACES[given["result"]], strict=True))


class ManyPlayersForm(ResultForm):
    def __init__(self, data: Any, players: Sequence[Player]) -> None:
        # Whoever was given a place has a row, even if they have dropped out of `players` since.
        posted = [name[6:] for name in data or () if name.startswith("place-") and data[name]]
        keys = {int(key) for key in posted if key.isdecimal() and len(key) < 10}
        others = Player.objects.filter(pk__in=keys - {each.pk for each in players})
        super().__init__(data, [*players, *others])
        for player in self.players:
            self.fields[f"place-{player.pk}"] = _place_field(player.name)
        for row in range(NEWCOMER_ROWS):
            self.fields[f"name-{row}"] = _name_field(_("Type a name"))
            self.fields[f"typed-place-{row}"] = _place_field(gettext("Place of the typed name"))

    def rows(self) -> tuple[list[Any], list[Any]]:
        """Return the rows in sight and the others. A row is a place, and a name if it is typed."""
        members = [(self[f"place-{player.pk}"], None) for player in self.players]
        typed = [(self[f"typed-place-{n}"], self[f"name-{n}"]) for n in range(NEWCOMER_ROWS)]
        first = [*members[:PLAYERS_IN_SIGHT], *typed[: max(1, NEWCOMER_ROWS - len(members))]]
        first += [
            row for row in (*members, *typed) if row not in first and any(f and f.data for f in row)
        ]
        return first, [row for row in (*members, *typed) if row not in first]

    def clean(self) -> None:
        given = self.cleaned_data
        if self.errors:
            raise forms.ValidationError(
                gettext("A place is a number from 1 to %(most)s.") % {"most": MOST_PLAYERS}
            )
        self.places = [(p, given[f"place-{p.pk}"]) for p in self.players if given[f"place-{p.pk}"]]
        for row in range(NEWCOMER_ROWS):
            name, place = given[f"name-{row}"], given[f"typed-place-{row}"]
            if bool(name) != bool(place):
                raise forms.ValidationError(gettext("A typed name and its place go together."))
            if name:
                self.places.append((self._who(name), place))
        if len(self.places) < 2:
            raise forms.ValidationError(gettext("Give each player of the game their place."))
        self.places.sort(key=lambda each: each[1])
