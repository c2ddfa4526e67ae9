"""The score that each rule set expects from a rating difference."""

import numpy as np

from ratings.engine.arithmetic import Numbers
from ratings.engine.columns import HIGHEST_COMPUTED_RATING
from ratings.engine.rule_set import RuleSet

SUREST = 0.99
"""Tables reach 1, where a single upset would make the log loss infinite."""
SLOPE_SPAN = 100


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
