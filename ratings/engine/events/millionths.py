"""Ratings in whole millionths of a point, and Elo's curve on them, alike on every machine.

Sums are of integers, so their order cannot matter. The rest keeps to what `portable` allows.
"""

import numpy as np

from ratings.engine.arithmetic import Numbers
from ratings.engine.columns import MILLION
from ratings.engine.portable import exp

SCALE = 400
WIN = 10**12
"""The parts of a point in which expected scores are held."""
LN_10 = 2.302585092994046


def whole(millionths: Numbers) -> Numbers:
    """Round to whole points, with a half going up."""
    return (millionths + MILLION // 2) // MILLION


def hundredths(millionths: Numbers) -> Numbers:
    """Round for a sheet. 7.496 gives 749, since 7.50 would seem to round to 8."""
    return np.minimum((millionths + 5000) // 10_000, 100 * whole(millionths) + 49)


def nearest(values: Numbers) -> Numbers:
    return np.rint(values).astype(np.int64)


def expected(difference: Numbers) -> Numbers:
    """Return 1 ÷ (1 + 10^(−difference ÷ 400)) in parts of `WIN`. Two opponents' add up to it."""
    odds = exp(np.abs(difference) * (LN_10 / SCALE / MILLION))
    return WIN // 2 + np.sign(difference) * nearest(WIN // 2 - WIN / (1 + odds))


def change(k: Numbers, half_points: Numbers, expected_score: Numbers) -> Numbers:
    """Return K × (score − expected score) in millionths."""
    return nearest(k * (half_points * (WIN // 2) - expected_score) / (WIN // MILLION))
