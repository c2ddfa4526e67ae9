"""Score against expectation, by groups of players."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from ratings.engine.arithmetic import Numbers
from ratings.engine.lines import across, pair
from ratings.lab.curves import expected_score, slope
from ratings.lab.predicting import FEWEST_GAMES, RISK, Interval, differences, foreseeable
from ratings.lab.replaying import Rated

FEWEST_PLAYERS = 5


@dataclass(frozen=True)
class Sides:
    """A period's games between rated players, once from each player's side."""

    row: Numbers
    score: Numbers
    expected: Numbers
    slope: Numbers
    share: Numbers
    """The row's weight: a player's pairs in a game of many players add up to 1."""

    @classmethod
    def of(cls, period: Rated, beside: Sequence[Rated] = ()) -> "Sides":
        """Take the games that this can predict, and also the rules `beside` it."""
        rules, rows = period.inputs.rules, foreseeable([period, *beside])
        games, ahead = period.inputs.period.games.take(rows), differences(period, rows)
        row, ahead = pair(games.white, games.black), pair(ahead, -ahead)
        share = np.ones(len(row))
        if (seated := np.repeat(games.table > 0, 2)).any():
            seats = np.stack([row, np.repeat(games.event, 2), np.repeat(games.table, 2)])
            _, seat, pairs = np.unique(
                seats[:, seated], axis=1, return_inverse=True, return_counts=True
            )
            share[seated] = 1 / pairs[seat.ravel()]
        score = pair(games.score, 2 - games.score - games.withheld) / 2
        return cls(row, score, expected_score(rules, ahead), slope(rules, ahead), share)


class GroupScore(NamedTuple):
    group: int
    players: int
    games: int
    score: float
    expected: float
    points: Interval | None
    """The rating points by which the group plays above its ratings. None: too few games."""


class GroupTally:
    """Adds up each group's games against other groups. Those within a group cancel out."""

    def __init__(self) -> None:
        self._keys: list[Numbers] = []
        self._sums: list[Numbers] = []

    def add(self, sides: Sides, players: Numbers, groups: Numbers) -> None:
        group = groups[sides.row].astype(np.int64)
        outside = group != across(group)
        figures = [np.ones(len(group)), sides.score, sides.expected, sides.slope]
        figures.append((sides.score - sides.expected) ** 2)
        keys, sums = _sum_by(
            (group << 32 | players[sides.row])[outside], np.array(figures)[:, outside]
        )
        self._keys.append(keys)
        self._sums.append(sums)

    def scores(self) -> list[GroupScore]:
        """Score each group. Errors are clustered by player, whose games share one rating."""
        from scipy.stats import t

        keys, by_player = _sum_by(np.concatenate(self._keys), np.concatenate(self._sums, axis=1))
        groups, which, players = np.unique(keys >> 32, return_inverse=True, return_counts=True)
        _, (games, score, expected, slopes, squares) = _sum_by(which, by_player)
        tested = (games >= FEWEST_GAMES) & (players >= FEWEST_PLAYERS) & (slopes > 0)
        slopes, freedom = np.where(tested, slopes, 1), np.maximum(players - 1, 1)
        points = (score - expected) / slopes
        left_over = by_player[1] - by_player[2] - points[which] * by_player[3]
        between_players = np.bincount(which, left_over**2, len(groups)) * players / freedom
        error = np.sqrt(np.maximum(between_players, squares)) / slopes
        margin = error * t.isf(RISK / 2 / max(tested.sum(), 1), freedom)
        low, high = points - margin, points + margin
        return [
            GroupScore(
                int(groups[at]),
                int(players[at]),
                int(games[at]),
                float(score[at] / games[at]),
                float(expected[at] / games[at]),
                Interval(points[at], low[at], high[at]) if tested[at] else None,
            )
            for at in range(len(groups))
        ]


def _sum_by(keys: Numbers, figures: Sequence[Numbers] | Numbers) -> tuple[Numbers, Numbers]:
    distinct, which = np.unique(keys, return_inverse=True)
    return distinct, np.array([np.bincount(which, each, len(distinct)) for each in figures], float)
