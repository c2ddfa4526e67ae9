"""The level of a list over the years, and the points that its rules put in."""

from collections.abc import Sequence
from dataclasses import fields, replace
from datetime import date
from typing import Any, NamedTuple

import numpy as np

from ratings.engine.adjustments import RATING_SET
from ratings.engine.columns import NO_RATING
from ratings.engine.kbsb import words as kbsb
from ratings.engine.kndb.table_2022 import AS_IMPROVER
from ratings.engine.options import GAMES
from ratings.lab.predicting import RISK, Interval
from ratings.lab.replaying import Rated

DAYS_A_YEAR = 365.25
FEWEST_LISTS = 5
NEAR_THE_FLOOR = 50
RECALCULATIONS = {kbsb.RATED_AGAIN.code: "recalculation_games", AS_IMPROVER.code: "leap_games"}
"""For each rule that rates a player again, the option that says after how many games."""


class Level(NamedTuple):
    """Of the ranked members on one list."""

    date: date
    players: int
    mean: float | None
    spread: float | None
    on_floor: int | None
    near_floor: int | None
    """Above it, by no more than `NEAR_THE_FLOOR`. None for rules that have no floor."""

    @classmethod
    def of(cls, rated: Rated) -> "Level":
        ratings = rated.ratings[rated.outcome.rank > 0]
        mean, spread = (ratings.mean(), ratings.std()) if len(ratings) > 1 else (None, None)
        if not (floor := getattr(rated.inputs.rules, "floor", None)):
            return cls(rated.date, len(ratings), mean, spread, None, None)
        near = (ratings > floor) & (ratings <= floor + NEAR_THE_FLOOR)
        return cls(rated.date, len(ratings), mean, spread, (ratings == floor).sum(), near.sum())


class PointsAdded(NamedTuple):
    """In one period, to all who had a rating before and after it."""

    date: date
    total: int
    floor: int
    recalculation: int
    adjustments: int

    @classmethod
    def of(cls, rated: Rated) -> "PointsAdded":
        old, new = rated.inputs.before.rating, rated.ratings
        total = int((new - old)[(old != NO_RATING) & (new != NO_RATING)].sum())
        floor, by_hand = (_raised(rated, kind.code) for kind in (kbsb.FLOOR, RATING_SET))
        return cls(rated.date, total, floor, _recalculated(rated), by_hand)


def _raised(rated: Rated, code: str) -> int:
    steps = [step.figures for step in rated.outcome.working.steps if step.kind.code == code]
    return sum(int((figures["rating"] - figures["old"]).sum()) for figures in steps)


def _recalculated(rated: Rated) -> int:
    """The period is rated with the rule and without, and with no floor to hide the difference."""
    rules, fired = rated.inputs.rules, {step.kind.code for step in rated.outcome.working.steps}
    never: dict[str, Any] = {key: GAMES[1] for code, key in RECALCULATIONS.items() if code in fired}
    if not never:
        return 0
    no_floor: dict[str, Any] = {each.name: 0 for each in fields(rules) if each.name == "floor"}
    with_it, without = (
        Rated.of(replace(rated.inputs, rules=replace(rules, **changes))).ratings
        for changes in (no_floor, no_floor | never)
    )
    return int((with_it - without).sum())


def drift(days: Sequence[date], figures: Sequence[float]) -> Interval | None:
    """In points a year. Each list starts from the last, so the steps are what is independent."""
    from scipy.stats import t

    if len(days) < FEWEST_LISTS:
        return None
    years, steps = np.diff([day.toordinal() for day in days]) / DAYS_A_YEAR, np.diff(figures)
    rate, freedom = steps.sum() / years.sum(), len(steps) - 1
    variance = ((steps - rate * years) ** 2 / years).sum() / freedom
    margin = t.isf(RISK / 2, freedom) * np.sqrt(variance / years.sum())
    return Interval(float(rate), float(rate - margin), float(rate + margin))
