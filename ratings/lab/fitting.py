"""Ratings from games alone: penalised maximum likelihood on the logistic curve."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

import numpy as np

from ratings.engine.arithmetic import Numbers

PRIOR_SPREAD = 2.0
"""In logits, about 350 Elo points. It is what keeps a perfect score finite."""


@dataclass(frozen=True)
class Fit:
    """One row for each player. Strengths are in logits."""

    strength: Numbers
    error: Numbers
    """Its standard error, were the opponents' strengths exact."""
    group: Numbers
    """Players linked by a chain of games share a number: 0 for the largest group."""


def fit_strengths(
    white: Numbers,
    black: Numbers,
    score: Numbers,
    known: Mapping[int, float] | None = None,
    weight: Numbers | float = 1,
) -> Fit:
    """Fit strengths to White's scores (0 to 1). Players count from 0. `known` ones stay fixed.

    Everyone is drawn a little towards the mean of all, which is 0 when nobody is known.
    `weight` is what each result counts for, where that is less than a game of its own.
    """
    from scipy.optimize import minimize
    from scipy.special import expit

    known = known or {}
    size = int(max(white.max(), black.max())) + 1
    start = np.full(size, np.mean(list(known.values())) if known else 0.0)
    start[list(known)] = list(known.values())

    def by_player(values: Numbers, for_black: int) -> Numbers:
        return np.bincount(white, values, size) + for_black * np.bincount(black, values, size)

    def errors(expected: Numbers) -> Numbers:
        return (by_player(weight * expected * (1 - expected), 1) + PRIOR_SPREAD**-2) ** -0.5

    # Steps in units of each player's error make busy and idle players converge equally fast.
    unit = errors(np.full(len(score), 0.5))
    unit[list(known)] = 0

    def cost(steps: Numbers) -> tuple[float, Numbers]:
        strength = start + unit * steps
        ahead, apart = strength[white] - strength[black], strength - strength.mean()
        misfit = (weight * (np.logaddexp(0, ahead) - score * ahead)).sum()
        gradient = by_player(weight * (expit(ahead) - score), -1) + apart / PRIOR_SPREAD**2
        return misfit + (apart**2).sum() / (2 * PRIOR_SPREAD**2), unit * gradient

    options: Any = {"ftol": 1e-15, "gtol": 1e-6, "maxiter": 2000}
    found = minimize(cost, np.zeros(size), jac=True, method="L-BFGS-B", options=options)
    strength = start + unit * found.x
    if not known:
        strength -= strength.mean()
    error = errors(expit(strength[white] - strength[black])) * (unit > 0)
    return Fit(strength, error, _groups(white, black, size))


def _groups(white: Numbers, black: Numbers, size: int) -> Numbers:
    from scipy.sparse import coo_array
    from scipy.sparse.csgraph import connected_components

    met = coo_array((np.ones(len(white)), (white, black)), shape=(size, size))
    _, group = connected_components(met, directed=False)
    return np.argsort(np.argsort(-np.bincount(group), kind="stable"))[group]
