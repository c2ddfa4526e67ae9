"""The bonus, and the second computation of the changes that it causes."""

from dataclasses import dataclass

import numpy as np

from ratings.engine.arithmetic import Numbers
from ratings.engine.columns import MILLION, Flags
from ratings.engine.events.millionths import change, expected, whole
from ratings.engine.events.waves import Wave
from ratings.engine.icu.options import BONUS_GAIN, BONUS_GAMES, JUNIOR, NEW_MEMBER, IcuOptions


@dataclass(frozen=True)
class Bonuses:
    """By seat, in whole points: the bonus after each of its steps."""

    qualifies: Flags
    plain: Numbers
    scaled: Numbers
    ceiling: Numbers
    """In millionths: the top rating or the performance, whichever is lower."""
    points: Numbers

    @classmethod
    def of(
        cls,
        rules: IcuOptions,
        wave: Wave,
        reason: Numbers,
        old: Numbers,
        gain: Numbers,
        performance: Numbers,
    ) -> "Bonuses":
        top, reached = rules.top_rating * MILLION, old + gain
        plain = whole(gain) - 20 - 3 * wave.games
        qualifies = ((reason == JUNIOR) | (reason == NEW_MEMBER)) & (wave.games >= BONUS_GAMES)
        qualifies &= (gain > BONUS_GAIN * MILLION) & (reached < top) & (plain > 0) & rules.bonus
        scaled = np.where(reason == JUNIOR, (5 * plain + 2) // 4, plain)
        ceiling = np.minimum(performance, top)
        points = np.minimum(scaled, whole(ceiling - reached)).clip(0) * qualifies
        return cls(qualifies, plain, scaled, ceiling, points)


def values_with_bonuses(
    wave: Wave, old: Numbers, k: Numbers, gain: Numbers, bonus: Numbers, values: Numbers
) -> tuple[Numbers, Numbers]:
    """Go through the players in order, each seeing the refreshed values of those before them.

    The order is by old rating, highest first, and then by first game. Return what the opponent
    counts for on each line, and each seat's value at the end.
    """
    holds = bonus > 0
    first = np.where(holds, old + gain + bonus * MILLION, values)
    place = np.empty(len(old), np.intp)
    place[np.lexsort((wave.first_line, -old))] = np.arange(len(old))

    def seen_by(part: Wave, places: Numbers, refreshed: Numbers) -> Numbers:
        earlier = place[part.opponent] < part.repeat(places)
        return np.where(earlier, refreshed[part.opponent], first[part.opponent])

    holders, refreshed = wave.part(holds), first.copy()
    # A holder depends only on earlier ones, so each round fixes at least one more for good.
    while True:
        seen = seen_by(holders, place[holds], refreshed)
        expects = holders.total(expected(holders.repeat(old[holds]) - seen))
        again = (old + bonus * MILLION)[holds] + change(k[holds], holders.half_points, expects)
        if np.array_equal(again, refreshed[holds]):
            return seen_by(wave, place, refreshed), refreshed
        refreshed[holds] = again
