"""Finds the performances in a wave of events, sweep by sweep. Ratings are in millionths."""

from dataclasses import dataclass

import numpy as np

from ratings.engine.arithmetic import Numbers
from ratings.engine.columns import MILLION, Flags
from ratings.engine.events.waves import Wave
from ratings.engine.icu.options import MOST_SWEEPS

WORTH_OF_A_WIN = 400 * MILLION
SETTLED = MILLION // 10


@dataclass(frozen=True)
class Performances:
    """Each seat's performance P. It is what a seat counts for, unless its value is fixed."""

    wave: Wave
    is_fixed: Flags
    old: Numbers
    earlier_games: Numbers
    """A provisional player's, which join the mean."""
    value: Numbers
    is_known: Flags
    opponents: Numbers
    """The sum of the opponents' values in the last sweep."""

    @classmethod
    def blank(cls, wave: Wave, is_fixed: Flags, old: Numbers, games: Numbers) -> "Performances":
        value, opponents = np.zeros((2, len(old)), np.int64)
        return cls(
            wave, is_fixed, old, games * ~is_fixed, value, np.zeros_like(is_fixed), opponents
        )

    def settle(self, fixed_values: Numbers, moving: Flags) -> Flags:
        """Sweep the events of the `moving` seats, in place. Flag those that did not settle."""
        for _ in range(MOST_SWEEPS):
            seats = np.flatnonzero(moving)
            if not len(seats):
                break
            part = self.wave if len(seats) == len(moving) else self.wave.part(moving)
            moved = np.zeros_like(moving)
            moved[seats] = self._sweep(part, seats, fixed_values)
            moving = self.wave.any_in_event(moved)
        return moving

    def _sweep(self, part: Wave, seats: Numbers, fixed_values: Numbers) -> Flags:
        values = np.where(self.is_fixed, fixed_values, self.value)
        counts = (self.is_fixed | self.is_known)[part.opponent]
        games, opponents = part.total(counts), part.total(values[part.opponent])
        lead = part.total(part.score * counts) - games
        earlier, is_known = self.earlier_games[seats], games > 0
        total = earlier * self.old[seats] + opponents + lead * WORTH_OF_A_WIN
        divisor = np.maximum(earlier + games, 1)
        # A seat without a value holds 0, so that it adds nothing to its opponents' sums.
        value = (2 * total + divisor) // (2 * divisor) * is_known
        moved = (is_known != self.is_known[seats]) | (np.abs(value - self.value[seats]) >= SETTLED)
        self.value[seats], self.is_known[seats], self.opponents[seats] = value, is_known, opponents
        return moved
