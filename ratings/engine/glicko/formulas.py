"""Glickman's formulas, on columns. Deviations are on his scale: φ = RD ÷ `SCALE`."""

from math import pi

import numpy as np

from ratings.engine import portable
from ratings.engine.arithmetic import Numbers

SCALE = 173.7178
TOLERANCE = 1e-9
MOST_STEPS = 100
LEAST_INFORMATION = 1 / portable.PARTS
"""Stands in for the 0 of a game between ratings that are thousands of points apart."""


def weight(variance: Numbers) -> Numbers:
    """Return g: how much a game counts against an opponent with this φ²."""
    return 1 / np.sqrt(1 + 3 * variance / (pi * pi))


def expected(difference: Numbers, g: Numbers) -> Numbers:
    """Return E, for own rating minus the opponent's."""
    return 1 / (1 + portable.exp(g * difference / -SCALE))


def new_volatility(
    volatility: Numbers,
    variance: Numbers,
    information: Numbers,
    surplus: Numbers,
    periods: Numbers,
    tau: float,
) -> Numbers:
    """Return σ' from φ², I = Σ g² E (1 − E) and U = Σ g (s − E), after more than 0 periods.

    This is the paper's bracket and its Illinois method, for y = ln(σ'² ÷ σ²). Each player stops
    on their own, so that nobody's figure depends on who else is rated.
    """
    v = 1 / np.maximum(information, LEAST_INFORMATION)
    spread, growth = variance + v, periods * volatility * volatility
    excess = (surplus * v) * (surplus * v) - spread

    def f(y: Numbers, rows: Numbers) -> Numbers:
        grown = growth[rows] * portable.exp(y)
        q = spread[rows] + grown
        return grown * (excess[rows] - grown) / (2 * q * q) - y / (tau * tau)

    rows: Numbers = np.arange(len(volatility))
    # With τ up to 2, f(−τ) is positive, so the paper's search for a lower end stops at once.
    a, b, upset = np.zeros_like(v), np.full_like(v, -tau), excess > 0
    b[upset] = portable.log(excess[upset] / growth[upset])
    f_a, f_b, roots = f(a, rows), f(b, rows), b.copy()
    for _ in range(MOST_STEPS):
        going = np.flatnonzero((np.abs(b - a) > TOLERANCE) & (np.abs(f_b) > TOLERANCE / 100))
        if not len(going):
            break
        if len(going) < len(rows):
            rows, a, b, f_a, f_b = rows[going], a[going], b[going], f_a[going], f_b[going]
        roots[rows] = c = a + (a - b) * f_a / (f_b - f_a)
        f_c = f(c, rows)
        crossed = f_c * f_b <= 0
        a, f_a, b, f_b = np.where(crossed, b, a), np.where(crossed, f_b, f_a / 2), c, f_c
    return volatility * portable.exp(roots / 2)


def narrowed(variance: Numbers, information: Numbers) -> Numbers:
    """Return φ'², from the φ² that has grown with time."""
    return variance / (1 + variance * information)
