"""Elo's two tables, as FIDE prints them (Handbook B.02, 8.1). No formula matches them."""

import numpy as np

from ratings.engine.arithmetic import Numbers, divide_half_up
from ratings.engine.columns import Flags
from ratings.engine.lines import Lines

# fmt: off
LAST_DIFFERENCE_OF_EXPECTANCY = (  # 0.50, 0.51 ... 0.99
      3,  10,  17,  25,  32,  39,  46,  53,  61,  68,
     76,  83,  91,  98, 106, 113, 121, 129, 137, 145,
    153, 162, 170, 179, 188, 197, 206, 215, 225, 235,
    245, 256, 267, 278, 290, 302, 315, 328, 344, 357,
    374, 391, 411, 432, 456, 484, 517, 559, 619, 735,
)
DIFFERENCE_OF_PERCENTAGE = (  # 50, 51 ... 100
      0,   7,  14,  21,  29,  36,  43,  50,  57,  65,
     72,  80,  87,  95, 102, 110, 117, 125, 133, 141,
    149, 158, 166, 175, 184, 193, 202, 211, 220, 230,
    240, 251, 262, 273, 284, 296, 309, 322, 336, 351,
    366, 383, 401, 422, 444, 470, 501, 538, 589, 677,
    800,
)
# fmt: on

_WIDEST = LAST_DIFFERENCE_OF_EXPECTANCY[-1] + 1
_ABOVE_EVEN = np.searchsorted(LAST_DIFFERENCE_OF_EXPECTANCY, np.arange(_WIDEST + 1))
_EXPECTANCY = (50 + np.concatenate([-_ABOVE_EVEN[:0:-1], _ABOVE_EVEN])).astype(np.int32)
_AHEAD = np.array(DIFFERENCE_OF_PERCENTAGE)
_DIFFERENCE = np.concatenate([-_AHEAD[:0:-1], _AHEAD])


def expectancy(difference: Numbers) -> Numbers:
    """Look up the expected score, in hundredths, for own rating minus the opponent's."""
    return _EXPECTANCY.take(np.add(difference, _WIDEST, dtype=np.intp), mode="clip")


def percentage(half_points: Numbers, games: Numbers) -> Numbers:
    return divide_half_up(50 * half_points.astype(np.int64), games)


def difference_for(percent: Numbers) -> Numbers:
    """Look up the rating difference (FIDE's dp) for a whole percentage."""
    return _DIFFERENCE[percent]


def show_elo_changes(lines: Lines, rated: Flags, k: Numbers, cap: Numbers | int) -> Numbers:
    """Return K × (score − expectancy) in hundredths for each rated line, and put it on sheets."""
    difference = lines.own_rating - lines.opponent_rating
    difference.clip(-cap, cap, out=difference)
    expected = expectancy(difference)
    change = 50 * lines.score
    change -= expected
    change *= k
    change *= rated
    decimals = {"expected": 2, "change": 2}
    lines.show(rated, decimals, difference=difference, expected=expected, k=k, change=change)
    return change
