"""Everyone's rating, deviation and volatility as real numbers, while a period is rated."""

from dataclasses import dataclass
from datetime import date
from typing import Self

import numpy as np

from ratings.engine.arithmetic import Numbers
from ratings.engine.columns import (
    BILLION,
    HIGHEST_VOLATILITY,
    MILLION,
    NO_RATING,
    Period,
    Standings,
)
from ratings.engine.glicko.formulas import SCALE
from ratings.engine.portable import exact_ratings

AS_OF = "as of "


@dataclass(frozen=True)
class Estimates:
    rating: Numbers
    variance: Numbers
    """φ²"""
    volatility: Numbers

    @classmethod
    def of(cls, standings: Standings) -> Self:
        variance = variance_of(standings.deviation / MILLION)
        return cls(exact_ratings(standings), variance, standings.volatility / BILLION)

    def deviation(self, players: Numbers) -> Numbers:
        return SCALE * np.sqrt(self.variance[players])

    def store_uncertainty(self, standings: Standings, players: Numbers) -> None:
        """Write the deviations and volatilities. Neither may round to 0, which means none."""
        volatility = np.minimum(self.volatility[players], HIGHEST_VOLATILITY)
        standings.deviation[players] = np.maximum(np.rint(self.deviation(players) * MILLION), 1)
        standings.volatility[players] = np.maximum(np.rint(volatility * BILLION), 1)


def variance_of(deviation: Numbers | int) -> Numbers:
    return np.square(np.divide(deviation, SCALE))


def days_passed(before: Standings, period: Period) -> Numbers:
    """Return the days since each player's figures were made.

    A continuous list has no calendar from which to tell the date of a players file. So its
    standings carry their own date, which `stamp` writes.
    """
    if not period.continuous:
        return np.full(len(before), (period.date - period.previous_date).days)
    since = {text: _date_in(text) or period.previous_date for text in set(before.state)}
    days = {text: max((period.date - day).days, 0) for text, day in since.items()}
    return np.fromiter(map(days.__getitem__, before.state), np.int64, len(before))


def stamp(after: Standings, period: Period) -> None:
    after.state[:] = ""
    if period.continuous:
        after.state[after.rating > NO_RATING] = f"{AS_OF}{period.date}"


def _date_in(state: str) -> date | None:
    try:
        return date.fromisoformat(state.removeprefix(AS_OF)) if state.startswith(AS_OF) else None
    except ValueError:
        return None
