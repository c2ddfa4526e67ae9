import math
from fractions import Fraction
from statistics import NormalDist

from tests.engine.plain.common import (
    HALF,
    against_rated,
    career,
    half_up,
    on_scale,
    points,
    rows_of,
)

NORMAL = NormalDist(0, 2000 / 7)


def v3(rules, before, period):
    return each_player(by_v3, rules, before, period)


def table_2022(rules, before, period):
    return each_player(by_table, rules, before, period)


def each_player(rule, rules, before, period):
    results = []
    for row, old in enumerate(rows_of(before)):
        games = against_rated(row, before, period.games)
        exact = rule(rules, old, games) if games else None
        rating = old.rating if exact is None else on_scale(half_up(round(exact, 10)))
        results.append((rating, old.games + len(games)))
    return results


def chance(rules, difference):
    if rules.curve == "linear":
        return min(max(HALF + Fraction(difference) / 800, 0), 1)
    return NORMAL.cdf(float(difference))


def surplus(rules, start, games):
    return sum(2 * game.score - 2 * chance(rules, start - game.rating) for game in games)


def by_v3(rules, old, games):
    start, earlier, now = old.rating, old.games, len(games)
    if not start:
        count, total, score = career(old, games)
        if not score:
            return None
        start = Fraction(total, count)
        if rules.first_rating == "performance":
            return start + 800 * (score / count - HALF)
    ahead = surplus(rules, start, games)
    if earlier <= 10:
        k = Fraction(400, earlier + now)
    elif earlier > 80:
        k = 5
    elif now > 10 and 100 * ahead / (2 * now) > 10:
        k = Fraction(400, now)
    else:
        k = 400 / (math.sqrt(earlier * max(now, 10)) + max(now, 10))
    return start + max(k, 5) * ahead


def performance(rules, count, total, score):
    fraction = min(max(score / count, Fraction(8, 100)), Fraction(92, 100))
    linear = rules.curve == "linear"
    offset = 800 * (fraction - HALF) if linear else NORMAL.inv_cdf(float(fraction))
    return Fraction(total, count) + offset


def by_table(rules, old, games):
    if not old.rating or old.games < 25:
        return performance(rules, *career(old, games))
    now = len(games)
    performed = performance(rules, now, sum(game.rating for game in games), points(games))
    rise = abs(performed - old.rating) if rules.absolute_rise else performed - old.rating
    if old.games < 125:
        if now >= 30 and rise >= 100:
            return performed
        k = 12 if now >= 10 and rise >= 200 else Fraction(15, 2)
    else:
        k = 11 if now >= 10 and rise >= 150 else 10 if now >= 10 and rise >= 100 else 5
    return old.rating + k * surplus(rules, old.rating, games)
