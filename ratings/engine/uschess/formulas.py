"""The standard and the special formula, for all seats of a wave. Ratings are in millionths."""

from dataclasses import dataclass

import numpy as np

from ratings.engine.arithmetic import Numbers
from ratings.engine.columns import MILLION, Flags
from ratings.engine.events.millionths import change, expected, nearest
from ratings.engine.events.waves import Wave
from ratings.engine.uschess.options import FULL_WEIGHT_ABOVE, MOST_WEIGHT, SLOWER_ABOVE

REACH = 400 * MILLION
"""In the special formula, a lead of this much expects a win."""


def weights(ratings: Numbers, games: Numbers) -> Numbers:
    """Return N′: how many games the past counts for."""
    gap = 2569 - ratings / MILLION
    most = MOST_WEIGHT / np.sqrt(0.662 + 0.00000739 * gap * gap)
    return np.minimum(games, np.where(ratings > FULL_WEIGHT_ABOVE * MILLION, MOST_WEIGHT, most))


def dual_rated_factor(ratings: Numbers) -> Numbers:
    slower = np.maximum(6.5 - 0.0025 * (ratings / MILLION), 0.25)
    return np.where(ratings > SLOWER_ABOVE * MILLION, slower, 1)


def met_thrice(wave: Wave) -> Flags:
    """Flag the seats that met someone more than twice."""
    seats = len(wave.player)
    meetings = np.sort(wave.repeat(np.arange(seats) * seats) + wave.opponent)
    flags = np.zeros(seats, np.bool_)
    flags[meetings[2:][meetings[2:] == meetings[:-2]] // seats] = True
    return flags


@dataclass(frozen=True)
class Standard:
    wave: Wave
    old: Numbers
    k: Numbers
    threshold: Numbers
    may_gain_bonus: Flags

    def against(self, values: Numbers) -> tuple[Numbers, Numbers, Numbers]:
        """Return each line's expected score, and each seat's change and bonus."""
        wave = self.wave
        by_line = expected(wave.repeat(self.old) - values[wave.opponent])
        gain = change(self.k, wave.half_points, wave.total(by_line))
        return by_line, gain, np.maximum(gain - self.threshold, 0) * self.may_gain_bonus


def special(wave: Wave, old: Numbers, weight: Numbers, past: Numbers, values: Numbers) -> Numbers:
    """Find the rating nearest `old` at which each seat expects just the score that it made.

    The expected score never falls as the rating rises, so a binary search finds it.
    """
    if not len(old):
        return old
    lead, others = (wave.half_points - wave.games) * REACH, values[wave.opponent]
    anchor, earlier_lead = old - past * REACH, past * REACH

    def shortfall(ratings: Numbers) -> Numbers:
        earlier = weight * (earlier_lead - _in_reach(ratings - anchor))
        return earlier + (lead - wave.total(_in_reach(wave.repeat(ratings) - others)))

    direction = np.sign(shortfall(old)).astype(np.int64)
    furthest = int(np.abs(others - wave.repeat(old)).max()) + 2 * REACH
    last_short = old
    for bit in reversed(range(furthest.bit_length())):
        trial = last_short + direction * (1 << bit)
        last_short = np.where(shortfall(trial) * direction > 0, trial, last_short)
    return last_short + direction


def special_terms(
    wave: Wave, old: Numbers, past: Numbers, values: Numbers, result: Numbers
) -> tuple[Numbers, Numbers]:
    """Return what an earlier game and the opponents are worth in the mean that `result` is."""
    earlier = result - _in_reach(result - old + past * REACH) + past * REACH
    near = wave.total(_in_reach(wave.repeat(result) - values[wave.opponent]))
    return earlier, wave.games * result - near


def bonus_threshold(factor: Numbers, games: Numbers) -> Numbers:
    return nearest(factor * np.sqrt(np.maximum(games, 4)) * MILLION)


def _in_reach(difference: Numbers) -> Numbers:
    return np.minimum(np.maximum(difference, -REACH), REACH)
