"""The rating calculator: rates games that a visitor types in."""

from dataclasses import replace
from datetime import date, timedelta
from typing import Any

import numpy as np
from django import forms
from django.http import QueryDict
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from ratings.engine.calendars import Calendar
from ratings.engine.columns import (
    BILLION,
    HIGHEST_DEVIATION,
    HIGHEST_VOLATILITY,
    MILLION,
    UNKNOWN_GAMES,
    Facts,
    Games,
    Period,
    Standings,
    Status,
)
from ratings.engine.packing import SheetIds, pack_sheets
from ratings.engine.period import rate_period
from ratings.engine.rule_set import RuleSet
from ratings.engine.sheets import unpack_sheet
from ratings.formats.limits import HIGHEST_INPUT_RATING
from ratings.lists.models.adjustment import MOST_GAMES
from ratings.players.privacy import Shown
from ratings.published.sheets import NamedLine, NamedSheet, NamedStep

ROWS_AT_A_TIME = 6
MOST_ROWS = 60
OPPONENTS_GAMES = 1000
"""Enough to be established under any rules."""
RESULTS: dict[str, list[tuple[int, Any]]] = {
    "chess": [(2, _("I won")), (1, _("Draw")), (0, _("I lost"))],
    "draughts": [(2, _("I won, 2-0")), (1, _("Draw, 1-1")), (0, _("I lost, 0-2"))],
    "placings": [(2, _("I finished ahead")), (1, _("Same place")), (0, _("I finished behind"))],
}


def _number(label: Any, lowest: int, highest: int, help_text: Any = "") -> forms.IntegerField:
    return forms.IntegerField(
        label=label, help_text=help_text, required=False, min_value=lowest, max_value=highest
    )


class CalculatorForm(forms.Form):
    rating = _number(
        _("Your rating"), 1, HIGHEST_INPUT_RATING, _("Leave it empty if you have none.")
    )
    games = _number(_("Your rated games so far"), 0, MOST_GAMES, _("They can decide your K."))
    deviation = _number(_("Your deviation"), 1, HIGHEST_DEVIATION, _("The figure after the ±."))
    volatility = forms.DecimalField(
        label=_("Your volatility"),
        help_text=_("It is on your last sheet."),
        required=False,
        min_value=0,
        max_value=HIGHEST_VOLATILITY,
    )
    peak = _number(
        _("Your highest rating"), 1, HIGHEST_INPUT_RATING, _("If it was higher than now.")
    )
    born = _number(_("Your birth year"), 1800, 2200, _("These rules take age into account."))
    joined = forms.DateField(
        label=_("The day you first joined"),
        help_text=_("New members have a higher K."),
        required=False,
        widget=forms.DateInput({"type": "date"}),
    )

    def __init__(self, data: QueryDict, rules: RuleSet) -> None:
        super().__init__(data, label_suffix="")
        self.rules = rules
        if not rules.uses_birth_years:
            del self.fields["born"]
        if not rules.uses_joining_days:
            del self.fields["joined"]
        if not rules.asks_peak_rating:
            del self.fields["peak"]
        if rules.keeps_deviations:
            self.fields["games"].help_text = _(
                "They stand in for a deviation that you leave empty."
            )
        else:
            del self.fields["deviation"], self.fields["volatility"]
        sent = max((row for row in range(1, MOST_ROWS + 1) if f"opponent{row}" in data), default=0)
        wanted = sent + ROWS_AT_A_TIME * ("more" in data)
        self.row_numbers = range(1, min(max(wanted, ROWS_AT_A_TIME), MOST_ROWS) + 1)
        for row in self.row_numbers:
            label = gettext("Rating of opponent {number}").format(number=row)
            self.fields[f"opponent{row}"] = _number(label, 1, HIGHEST_INPUT_RATING)
            if rules.keeps_deviations:
                label = gettext("Deviation of opponent {number}").format(number=row)
                self.fields[f"deviation{row}"] = _number(label, 1, HIGHEST_DEVIATION)
            self.fields[f"result{row}"] = forms.TypedChoiceField(
                label=gettext("Result against opponent {number}").format(number=row),
                choices=[("", ""), *RESULTS[rules.scoring]],
                coerce=int,
                empty_value=None,
                required=False,
            )

    def own_fields(self) -> list[forms.BoundField]:
        return [self[name] for name in self.declared_fields if name in self.fields]

    def rows(self) -> list[list[forms.BoundField]]:
        """Return each game's fields, from the opponent's rating to the result."""
        names = ["opponent", *["deviation"] * self.rules.keeps_deviations, "result"]
        return [[self[f"{name}{row}"] for name in names] for row in self.row_numbers]

    @property
    def can_grow(self) -> bool:
        return len(self.row_numbers) < MOST_ROWS

    def clean(self) -> None:
        for opponent, *_others, result in self.rows():
            if opponent.data and not result.data:
                self.add_error(result.name, _("Choose the result."))
            elif result.data and not opponent.data:
                self.add_error(opponent.name, _("Give the opponent's rating."))
        if self.cleaned_data.get("games") and not self["rating"].data:
            self.add_error("games", _("With no rating, leave this empty and enter all your games."))
        for name in ("deviation", "volatility"):
            if self.cleaned_data.get(name) and not self["rating"].data:
                self.add_error(name, _("With no rating, leave this empty."))

    def sheet(self, day: date, calendar: Calendar) -> NamedSheet | None:
        """Rate the games as one tournament on that day's list, and return the sheet."""
        given = self.cleaned_data
        games = [
            (given[f"opponent{row}"], given.get(f"deviation{row}") or 0, given[f"result{row}"])
            for row in self.row_numbers
            if given[f"opponent{row}"]
        ]
        return _rate(self.rules, day, calendar, given, games) if games else None


def _rate(
    rules: RuleSet,
    day: date,
    calendar: Calendar,
    own: dict[str, Any],
    games: list[tuple[int, int, int]],
) -> NamedSheet:
    """Run the engine, with the visitor as row 0 and each opponent as an established member."""
    ratings, deviations, scores = zip(*games, strict=True)
    count, played_on = len(games), (day - timedelta(days=1)).toordinal()
    rating = own["rating"] or 0
    before = Standings.build(
        count + 1,
        rating=[rating, *ratings],
        games=[own["games"] or (UNKNOWN_GAMES if rating else 0), *[OPPONENTS_GAMES] * count],
        peak_rating=[own.get("peak") or 0, *ratings],
        status=[Status.UNRATED, *[Status.ESTABLISHED] * count],
        last_played=played_on,
    )
    opponents = np.arange(1, count + 1, dtype=np.int32)
    days = dict.fromkeys(("day", "event_start", "event_end"), played_on)
    played = Games.build(count, black=opponents, score=scores, **days)
    born = np.array([own.get("born") or 0, *[0] * count], np.int32)
    facts = Facts.build(count + 1, junior=rules.is_junior(born, day), age=rules.ages(born, day))
    facts.joined[0] = own["joined"].toordinal() if own.get("joined") else 0
    period = Period(day, day - timedelta(days=1), played, facts)
    if rules.keeps_deviations:
        # Under these rules time counts, so a whole period has passed since the last game.
        period = replace(
            period, previous_date=calendar.before(day), continuous=calendar.is_continuous
        )
        before.last_played[0] = period.previous_date.toordinal() - 1
        before.deviation[:] = MILLION * np.array([own["deviation"] or 0, *deviations])
        before.volatility[0] = int((own["volatility"] or 0) * BILLION)
    outcome = rate_period(rules, before, period)
    nothing = np.zeros_like(opponents)
    ids = SheetIds(game=nothing, tournament=nothing, white=nothing, black=opponents)
    legend, sheets = pack_sheets(outcome, played, ids)
    sheet = unpack_sheet(legend, sheets[0])
    name = gettext("Opponent {number}")
    return NamedSheet(
        old=rating or None,
        new=int(outcome.after.rating[0]) or None,
        scoring=sheet.scoring,
        games=[NamedLine(line, Shown(name.format(number=line.opponent))) for line in sheet.lines],
        steps=[NamedStep(step.code, step.message, None, "") for step in sheet.steps],
        tournaments={},
        deviation=int(outcome.after.deviation[0]) or None,
    )
