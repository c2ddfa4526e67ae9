"""Elo's expected score as whole numbers, so that every machine gets the same ratings.

A power in floating point can differ in its last digit between machines, and a sum with the order
of its terms. Decimal arithmetic and sums of integers cannot.
"""

from decimal import Context, Decimal, localcontext
from functools import cache

import numpy as np

from ratings.engine.arithmetic import Numbers
from ratings.engine.columns import HIGHEST_COMPUTED_RATING

SCALE = 400
POINT = 1000 * 101 * 1001 * 10001
"""A win, in about 10^12 parts. The factors keep 1/2, 10/11, 100/101 and so on exact, so a change
of exactly a half is seen as one."""


@cache
def expectations() -> Numbers:
    """Return the expected score in parts of `POINT`. Index it by the difference, even negative."""
    with localcontext(Context(prec=40)):
        step, odds, higher = 10 ** (Decimal(1) / SCALE), Decimal(1), []
        for _ in range(HIGHEST_COMPUTED_RATING + 1):
            higher.append(round(POINT * odds / (odds + 1)))
            odds *= step
    return np.array([*higher, *(POINT - each for each in higher[:0:-1])], np.int64)


def times_rounded(parts: Numbers, factor: Numbers | int) -> Numbers:
    """Return `factor` × `parts` ÷ `POINT`, rounded half up, in a way that cannot overflow."""
    whole, rest = np.divmod(parts, POINT)
    return factor * whole + (factor * rest + POINT // 2) // POINT
