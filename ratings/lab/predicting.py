"""How well the list before a period foretold its games, and whether a difference is real."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from typing import NamedTuple

import numpy as np

from ratings.engine.arithmetic import Numbers
from ratings.engine.columns import GUEST, NO_RATING
from ratings.lab.curves import expected_score, fit_slope, log_losses, logistic
from ratings.lab.replaying import Rated
from ratings.words import say

FEWEST_GAMES = 20
FEWEST_TOURNAMENTS = 10
RESAMPLES = 4000
VALUES_AT_ONCE = 2_000_000
RISK = 0.05
"""Of one false finding in a whole table, however many rows it tests."""
CALIBRATION_EDGES = np.linspace(0.55, 0.95, 9) - 1e-9
NO_LISTS = say("No list was published between those dates.")


class Interval(NamedTuple):
    estimate: float
    low: float
    high: float

    @property
    def sign(self) -> int:
        """Return 1 or -1 if the interval lies on one side of zero, else 0."""
        return int(self.low > 0) - int(self.high < 0)


def foreseeable(periods: Sequence[Rated]) -> Numbers:
    """Return the rows of the played games whose players were rated before, under all rules."""
    games = periods[0].inputs.period.games
    rated = np.all([each.inputs.before.rating != NO_RATING for each in periods], axis=0)
    rows = np.flatnonzero(games.played & (games.white != GUEST) & (games.black != GUEST))
    return rows[rated[games.white[rows]] & rated[games.black[rows]]]


def differences(period: Rated, rows: Numbers) -> Numbers:
    """Return White's rating minus Black's, on the list before."""
    games, ratings = period.inputs.period.games, period.inputs.before.rating
    return ratings[games.white[rows]] - ratings[games.black[rows]]


def leads(period: Rated, rows: Numbers, stand_in: Rated | None = None) -> Numbers:
    """Return the `differences`. Where a player is unrated, take that of `stand_in`, or else 0."""
    games, rated = period.inputs.period.games, period.inputs.before.rating != NO_RATING
    both = rated[games.white[rows]] & rated[games.black[rows]]
    return np.where(both, differences(period, rows), differences(stand_in, rows) if stand_in else 0)


@dataclass(frozen=True)
class Forecasts:
    """The same games for every candidate, seen from White's side."""

    tournament: Numbers
    score: Numbers
    expected: Numbers
    """One row for each candidate."""
    lead: Numbers = field(default_factory=lambda: np.empty((0, 0)))
    """The rating differences behind `expected`."""

    @classmethod
    def of(
        cls, periods: Sequence[Rated], rows: Numbers | None = None, stand_in: Rated | None = None
    ) -> "Forecasts":
        """Predict the games of these rows: by default, those that all can predict."""
        read, rows = periods[0].inputs, foreseeable(periods) if rows is None else rows
        lead = [leads(each, rows, stand_in) for each in periods]
        expected = map(expected_score, (each.inputs.rules for each in periods), lead)
        score = read.period.games.score[rows] / 2
        return cls(read.ids.tournament[rows], score, np.array([*expected]), np.array(lead))

    @classmethod
    def join(cls, parts: Sequence["Forecasts"]) -> "Forecasts":
        return cls(
            np.concatenate([part.tournament for part in parts]),
            np.concatenate([part.score for part in parts]),
            np.concatenate([part.expected for part in parts], axis=1),
            np.concatenate([part.lead for part in parts], axis=1),
        )

    def slopes(self) -> list[float]:
        """Fit a logistic curve to these games for each candidate."""
        return [fit_slope(lead, self.score) for lead in self.lead]

    def on_curves(self, slopes: Sequence[float]) -> "Forecasts":
        """Predict with logistic curves of these slopes, in place of the rule sets' own."""
        return replace(self, expected=logistic(np.array(slopes)[:, None] * self.lead))

    def favourites_won(self, candidate: int) -> float | None:
        """Return the share of the decided games won by the higher-rated. Equals count as half."""
        decided = self.score != 0.5
        right = np.sign(self.lead[candidate] * (self.score - 0.5))[decided]
        return float(1 + right.mean()) / 2 if len(right) else None

    def __len__(self) -> int:
        return len(self.score)

    def log_losses(self, candidate: int) -> Numbers:
        return log_losses(self.expected[candidate], self.score)

    def squared_errors(self, candidate: int) -> Numbers:
        return (self.score - self.expected[candidate]) ** 2

    def tournaments(self) -> int:
        return len(np.unique(self.tournament))

    def interval(self, by_game: Numbers) -> Interval | None:
        """Bootstrap a confidence interval for the mean. Return None with too few tournaments.

        Games of one tournament share their players' form, so tournaments are resampled whole.
        """
        from scipy.stats import bootstrap, norm, t

        _, which = np.unique(self.tournament, return_inverse=True)
        sums, counts = np.bincount(which, by_game), np.bincount(which)
        # One large league among a few evenings is worth fewer tournaments than it seems.
        effective = counts.sum() ** 2 / (counts.astype(float) ** 2).sum()
        if len(sums) < FEWEST_TOURNAMENTS or effective < 2:
            return None
        mean = float(by_game.mean())
        if not by_game.any():
            return Interval(0, 0, 0)
        # With few tournaments the percentile interval is too narrow: widen it by Student's t.
        risk = RISK / max(len(self.expected) - 1, 1)
        reach = t.isf(risk / 2, effective - 1) / norm.isf(risk / 2)
        low, high = bootstrap(
            (sums, counts),
            lambda total, games, axis: total.sum(axis) / games.sum(axis),
            paired=True,
            n_resamples=RESAMPLES,
            batch=max(VALUES_AT_ONCE // len(sums), 1),
            confidence_level=1 - risk,
            method="percentile",
            rng=np.random.default_rng(0),
        ).confidence_interval
        return Interval(mean, mean - reach * (mean - low), mean + reach * (high - mean))

    def calibration(self, candidate: int) -> list[tuple[int, float, float]]:
        """Band the favourites by expected score. Return games, mean expected and mean score."""
        expected = self.expected[candidate]
        side = np.sign(expected - 0.5)
        foreseen, made = 0.5 + side * (expected - 0.5), 0.5 + side * (self.score - 0.5)
        band = np.digitize(foreseen, CALIBRATION_EDGES)
        columns = (np.bincount(band, weights).tolist() for weights in (None, foreseen, made))
        return [
            (games, total / games, points / games)
            for games, total, points in zip(*columns, strict=True)
            if games >= FEWEST_GAMES
        ]
