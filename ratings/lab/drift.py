"""The level of a list over the years, and the points that its rules put in."""

from collections.abc import Sequence
from dataclasses import replace
from datetime import date
from typing import NamedTuple

import numpy as np

from ratings.engine.adjustments import RATING_SET
from ratings.engine.codes import StepKind
from ratings.engine.columns import NO_RATING
from ratings.engine.foreign import FIDE_REPLACES
from ratings.lab.predicting import RISK, Interval
from ratings.lab.replaying import Rated

DAYS_A_YEAR = 365.25
FEWEST_LISTS = 5
NEAR_THE_FLOOR = 50


class Level(NamedTuple):
    """Statistics of the ranked members of one list."""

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
        if not (floor := rated.inputs.rules.floor):
            return cls(rated.date, len(ratings), mean, spread, None, None)
        near = (ratings > floor) & (ratings <= floor + NEAR_THE_FLOOR)
        return cls(rated.date, len(ratings), mean, spread, (ratings == floor).sum(), near.sum())


class PointsAdded(NamedTuple):
    """The points that one period added to the players who had a rating before and after it."""

    date: date
    floor: int
    recalculation: int
    adjustments: int
    total: int

    @classmethod
    def of(cls, rated: Rated) -> "PointsAdded":
        old, new = rated.inputs.before.rating, rated.ratings
        total = int((new - old)[(old != NO_RATING) & (new != NO_RATING)].sum())
        floor, by_hand = _raised(rated, rated.inputs.rules.floor_step), _raised(rated, RATING_SET)
        by_hand += _raised(rated, FIDE_REPLACES)
        return cls(rated.date, floor, _recalculated(rated), by_hand, total)


def _raised(rated: Rated, kind: StepKind | None) -> int:
    steps = [step.figures for step in rated.outcome.working.steps if step.kind is kind]
    return sum(int((figures["rating"] - figures["old"]).sum()) for figures in steps)


def _recalculated(rated: Rated) -> int:
    """Return the points that recalculation adds, by rating with and without it, and no floor."""
    rules = rated.inputs.rules.without_floor()
    if not any(step.kind is rules.recalculation_step for step in rated.outcome.working.steps):
        return 0
    with_it, without = (
        Rated.of(replace(rated.inputs, rules=each)).ratings
        for each in (rules, rules.without_recalculation())
    )
    return int((with_it - without).sum())


def drift(days: Sequence[date], figures: Sequence[float]) -> Interval | None:
    """Estimate the drift in points a year, from the steps between lists, which are independent."""
    from scipy.stats import t

    # A continuous list can have two editions of its opening day.
    by_day = {day.toordinal(): figure for day, figure in zip(days, figures, strict=True)}
    if len(by_day) < FEWEST_LISTS:
        return None
    years, steps = np.diff([*by_day]) / DAYS_A_YEAR, np.diff([*by_day.values()])
    rate, freedom = steps.sum() / years.sum(), len(steps) - 1
    variance = ((steps - rate * years) ** 2 / years).sum() / freedom
    margin = t.isf(RISK / 2, freedom) * np.sqrt(variance / years.sum())
    return Interval(float(rate), float(rate - margin), float(rate + margin))
