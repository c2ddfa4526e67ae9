"""The lab's age groups, which do not overlap. Age is the one reached in the rating date's year."""

from datetime import date

import numpy as np

from ratings.engine.arithmetic import Numbers
from ratings.words import Message, say

FIRST_AGES = (13, 19, 26, 50, 65)
UNKNOWN_AGE = len(FIRST_AGES) + 1


def age_groups(birth_years: Numbers, day: date) -> Numbers:
    return np.where(birth_years > 0, np.digitize(day.year - birth_years, FIRST_AGES), UNKNOWN_AGE)


def age_label(group: int) -> Message:
    if group == UNKNOWN_AGE:
        return say("Age unknown")
    if group == 0:
        return say("Under {age}", age=FIRST_AGES[0])
    if group == len(FIRST_AGES):
        return say("{age} and over", age=FIRST_AGES[-1])
    return say("{first} to {last}", first=FIRST_AGES[group - 1], last=FIRST_AGES[group] - 1)
