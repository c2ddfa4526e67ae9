"""Periods in which a player's results lie too far from their rating for chance."""

from datetime import date
from typing import NamedTuple

import numpy as np

from ratings.engine.arithmetic import Numbers
from ratings.engine.columns import Status
from ratings.lab.expectation import Sides
from ratings.lab.predicting import RISK
from ratings.lab.replaying import Rated

FEWEST_IN_A_PERIOD = 5
LEAST_RATING_ERROR = 0.5
"""In logits, about 90 Elo points: no rating is exact, and being a little off is no finding."""
ERRORS = np.linspace(-8, 8, 65)
"""In standard deviations."""
WORTH_A_LOOK = 2


class Unlikely(NamedTuple):
    player: int
    date: date
    games: float
    score: float
    expected: float


class Screening:
    def __init__(self) -> None:
        self._periods: list[Numbers] = []

    def add(self, period: Rated, sides: Sides) -> None:
        """Add a period's established players. A first rating is expected to be off."""
        read = period.inputs
        figures = [1, sides.score, sides.expected, sides.expected * (1 - sides.expected)]
        sums = [np.bincount(sides.row, sides.share * each, len(read.players)) for each in figures]
        established = read.rules.is_established(read.before)
        if period.imported:
            established = read.before.status == Status.ESTABLISHED
        tested = (sums[0].round(6) >= FEWEST_IN_A_PERIOD) & established
        day = np.full(len(read.players), period.date.toordinal())
        self._periods.append(np.array([read.players, day, *sums])[:, tested])

    @property
    def tests(self) -> int:
        return sum(period.shape[1] for period in self._periods)

    def findings(self) -> list[Unlikely]:
        """Return the unlikely periods, least likely first, with a two-sided Bonferroni bound."""
        if not self.tests:
            return []
        table = np.concatenate(self._periods, axis=1)
        _, _, _, score, expected, variance = table
        beyond_chance = ((score - expected) ** 2 - variance).sum() / (variance**2).sum()
        rating_error = np.sqrt(max(beyond_chance, LEAST_RATING_ERROR**2))
        far = np.abs(score - expected) > WORTH_A_LOOK * np.sqrt(variance)
        player, day, games, score, expected, _ = table[:, far]
        figures = np.transpose([games, score, expected]).tolist()
        # An upper bound on the chance that anyone among those tested would be this far off.
        chance = 2 * self.tests * _tail(games, score, expected, rating_error)
        return [
            Unlikely(int(player[at]), date.fromordinal(int(day[at])), *figures[at])
            for at in np.argsort(chance, kind="stable")
            if chance[at] < RISK
        ]


def _tail(games: Numbers, score: Numbers, expected: Numbers, rating_error: float) -> Numbers:
    """Return the binomial chance of a score this far off, averaged over the rating's error.

    Draws and uneven opposition make real scores vary less, so this errs towards silence.
    """
    from scipy.special import betainc, expit, logit

    under = score < expected
    score = np.where(under, games - score, score)
    odds = logit(np.where(under, games - expected, expected) / games)
    weights = np.exp(-(ERRORS**2) / 2)
    tails = [
        betainc(score, games - score + 1, expit(odds + error * rating_error)) for error in ERRORS
    ]
    return np.average(tails, axis=0, weights=weights)
