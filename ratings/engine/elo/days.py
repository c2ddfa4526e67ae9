"""Rates a period's days in order. Only what depends on ratings is inside the loop over days."""

from dataclasses import dataclass
from itertools import pairwise

import numpy as np

from ratings.engine.arithmetic import Groups, Numbers, group_by
from ratings.engine.columns import HIGHEST_COMPUTED_RATING
from ratings.engine.elo.expectation import POINT, expectations, times_rounded
from ratings.engine.lines import Lines


@dataclass(frozen=True)
class PlayerDays:
    """One row for each day on which a player has a game that counts, by day and then player."""

    lines: Groups
    day: Numbers
    player: Numbers

    @classmethod
    def of(cls, lines: Lines) -> "PlayerDays":
        rows, width = np.flatnonzero(lines.counted), np.int64(lines.guest + 1)
        groups = group_by(lines.games.day[rows >> 1] * width + lines.player[rows], rows)
        return cls(groups, *np.divmod(groups.keys, width))

    def earlier(self, counts: Numbers) -> Numbers:
        """Return, for each row, the sum of the counts on that player's earlier days."""
        careers = group_by(self.player)
        in_order = counts[careers.rows]
        running = np.cumsum(in_order) - in_order
        sums = np.empty_like(running)
        sums[careers.rows] = running - careers.repeat(running[careers.starts])
        return sums


def rate_days(
    ratings: Numbers, lines: Lines, days: PlayerDays, k: Numbers, lowest: int
) -> tuple[Numbers, Numbers]:
    """Update the ratings in place, and hold them at `lowest` after each day.

    Return two columns for `days`: the rating before the day, and the score less the expected
    score, in parts of `POINT`.
    """
    # Guests keep their rating, so each guest's line gets a place of its own after the players.
    guests = np.flatnonzero(lines.player == lines.guest)
    current = np.concatenate([ratings, lines.own_rating[guests]], dtype=np.int64)
    place = lines.player.copy()
    place[guests] = len(ratings) + np.arange(len(guests))
    groups, expected = days.lines, expectations()
    own, other = place[groups.rows], place[groups.rows ^ 1]

    old, surplus = np.empty_like(days.player), groups.total(lines.score) * (POINT // 2)
    bounds = np.flatnonzero(np.diff(days.day, prepend=-1, append=-1))
    first_lines = np.append(groups.starts, len(own))[bounds]
    for (first, last), (start, end) in zip(
        pairwise(bounds.tolist()), pairwise(first_lines.tolist()), strict=True
    ):
        today, players = slice(first, last), days.player[first:last]
        differences = current[own[start:end]] - current[other[start:end]]
        surplus[today] -= np.add.reduceat(expected[differences], groups.starts[today] - start)
        old[today] = current[players]
        result = old[today] + times_rounded(surplus[today], k[today])
        current[players] = np.minimum(np.maximum(result, lowest), HIGHEST_COMPUTED_RATING)
    ratings[:] = current[: len(ratings)]
    return old, surplus
