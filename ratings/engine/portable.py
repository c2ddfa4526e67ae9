"""Arithmetic that gives the same bits on every machine, so that `verify` holds anywhere.

IEEE 754 fixes the result of +, −, ×, ÷ and the square root, and NumPy never fuses two calls. It
does not fix exponentials, logarithms or powers, and a sum depends on the order of its terms. So
the first are built here from what is fixed, and sums are made of whole numbers.
"""

from decimal import Context, Decimal, localcontext
from functools import cache

import numpy as np

from ratings.engine.arithmetic import Numbers
from ratings.engine.columns import MILLION, Standings
from ratings.engine.lines import Lines

LARGEST_POWER, STEPS = 128, 64
LN_2 = 0.6931471805599453
PARTS = float(1 << 32)


@cache
def _powers() -> Numbers:
    """Return e^(n ÷ `STEPS`). Index it by n, even negative."""
    with localcontext(Context(prec=40)):
        step, powers = (Decimal(1) / STEPS).exp(), [Decimal(1)]
        for _ in range(LARGEST_POWER * STEPS):
            powers.append(powers[-1] * step)
        return np.array([*map(float, powers), *(float(1 / each) for each in powers[:0:-1])])


def exp(x: Numbers) -> Numbers:
    """Return e^x to about 15 digits, with x held between −128 and 128."""
    rest = np.clip(x, -LARGEST_POWER, LARGEST_POWER) * float(STEPS)
    whole = np.rint(rest)
    rest -= whole
    rest /= STEPS
    series = rest / 120
    for factorial in (24, 6, 2, 1):
        series += 1 / factorial
        series *= rest
    series += 1
    series *= _powers().take(whole.astype(np.intp))
    return series


def log(x: Numbers) -> Numbers:
    """Return the natural logarithm of positive numbers, to about 15 decimals."""
    mantissa, exponent = np.frexp(x)
    ratio = (mantissa - 1) / (mantissa + 1)
    series = np.zeros_like(ratio)
    for odd in range(33, 0, -2):
        series = series * ratio * ratio + 1 / odd
    return 2 * ratio * series + exponent * LN_2


def exact_totals(lines: Lines, values: Numbers, rows: Numbers | slice = slice(None)) -> Numbers:
    """Sum a value of each line by player, to 2⁻³² a line, with the same result in any order.

    That holds while a player's absolute values add up to less than two million.
    """
    return lines.total(np.rint(values * PARTS), rows) / PARTS


def exact_ratings(standings: Standings) -> Numbers:
    return standings.rating + standings.rating_fraction / MILLION
