"""Puts the games of events on the sheets."""

import numpy as np

from ratings.engine.arithmetic import Numbers
from ratings.engine.columns import HIGHEST_COMPUTED_RATING, MILLION, Flags
from ratings.engine.events.millionths import WIN, change, nearest, whole
from ratings.engine.events.waves import Wave
from ratings.engine.lines import Lines
from ratings.engine.working import OFF_THE_SCALE, Steps

HIGHEST = HIGHEST_COMPUTED_RATING * MILLION


class ShownGames:
    """Collects each line's ratings and figures, wave by wave. Unplayed games show none."""

    def __init__(self, lines: Lines, k_decimals: int) -> None:
        self.lines, self.k_decimals = lines, k_decimals
        self.own, self.other, self.expected, self.k, self.change = np.zeros(
            (5, len(lines.player)), np.int32
        )

    def add_ratings(self, wave: Wave, own: Numbers, other: Numbers) -> None:
        """Show these millionths: `own` is by seat, and `other` by line."""
        self.own[wave.rows] = wave.repeat(whole(own))
        self.other[wave.rows] = whole(other.clip(-HIGHEST, HIGHEST))

    def add_changes(self, wave: Wave, k: Numbers, expected: Numbers) -> None:
        """Show K × (score − expected) on the lines of the seats whose K is not 0."""
        self.k[wave.rows] = wave.repeat(nearest(k * 10**self.k_decimals))
        self.expected[wave.rows] = ten_thousandths(expected)
        self.change[wave.rows] = (change(wave.repeat(k), wave.score, expected) + 5000) // 10_000

    def finish(self) -> None:
        lines = self.lines
        lines.own_rating, lines.opponent_rating = self.own, self.other
        lines.show(
            lines.counted & (self.k > 0),
            {"expected": 4, "k": self.k_decimals, "change": 2},
            difference=self.own - self.other,
            expected=self.expected,
            k=self.k,
            change=self.change,
        )


def ten_thousandths(expected: Numbers) -> Numbers:
    return (expected + WIN // 20_000) // (WIN // 10_000)


def held_to_scale(wave: Wave, steps: Steps, seats: Flags, results: Numbers, lowest: int) -> Numbers:
    """Hold millionths between `lowest` points and the top of the scale, with a step if needed."""
    held = results.clip(lowest * MILLION, HIGHEST)
    off = seats & (whole(held) != whole(results))
    wave.tell(steps, OFF_THE_SCALE, off, result=whole(results), rating=whole(held))
    return held
