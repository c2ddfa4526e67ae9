"""The score that each rule set expects from a rating difference."""

import numpy as np

from ratings.engine.arithmetic import Numbers
from ratings.engine.columns import HIGHEST_COMPUTED_RATING
from ratings.engine.rule_set import RuleSet

SUREST = 0.99
"""Tables reach 1, where a single upset would make the log loss infinite."""
SLOPE_SPAN = 100
STEEPEST = 0.05
"""Of a fitted curve, in logits a point: nine times as steep as Elo's."""
MOST_LOGITS = 15


def expected_score(rules: RuleSet, difference: Numbers) -> Numbers:
    """Return the expected score, from 0.01 to 0.99, for own rating minus the opponent's."""
    return np.clip(rules.expected_score(difference), 1 - SUREST, SUREST)


def slope(rules: RuleSet, difference: Numbers) -> Numbers:
    """Return what one rating point adds to the expected score, smoothed over a table's steps."""
    above, below = difference + SLOPE_SPAN // 2, difference - SLOPE_SPAN // 2
    return (expected_score(rules, above) - expected_score(rules, below)) / SLOPE_SPAN


def points_per_logit(rules: RuleSet) -> float:
    """Return the scale of the logistic curve that meets the rules' own at a score of 75%."""
    scores = expected_score(rules, np.arange(1, HIGHEST_COMPUTED_RATING))
    at = min(int(np.searchsorted(scores, 0.75)), int(scores.argmax()))
    score = max(scores[at], 0.51)
    return float((at + 1) / np.log(score / (1 - score)))


def logistic(logits: Numbers) -> Numbers:
    return 1 / (1 + np.exp(-np.clip(logits, -MOST_LOGITS, MOST_LOGITS)))


def log_losses(expected: Numbers, score: Numbers) -> Numbers:
    """Return each game's log loss. A draw counts as half a win and half a loss."""
    return -score * np.log(expected) - (1 - score) * np.log1p(-expected)


def fit_slope(lead: Numbers, score: Numbers) -> float:
    """Return the slope of the logistic curve with the least log loss, in logits a rating point.

    It is 0 where a lead in rating foretells nothing.
    """
    from scipy.optimize import brentq

    lowest = lead.min(initial=0)
    games, points = np.bincount(lead - lowest), np.bincount(lead - lowest, score)
    ahead = np.arange(len(games)) + lowest

    def surplus(slope: float) -> float:
        return float((ahead * (points - games * logistic(slope * ahead))).sum())

    if surplus(0) <= 0:
        return 0
    return STEEPEST if surplus(STEEPEST) >= 0 else float(brentq(surplus, 0, STEEPEST))
