import math
from collections import Counter
from datetime import date
from fractions import Fraction
from types import SimpleNamespace

from tests.engine.plain.common import on_scale, rows_of
from tests.engine.plain.events import age_in, events_of, expected, rounded


def rate(rules, before, period):
    return [(rounded(one.rating), one.games) for one in careers(rules, before, period)]


def careers(rules, before, period):
    members = [carried(rules, row) for row in rows_of(before)]
    for event in events_of(period):
        people = {who: entering(rules, who, members, event, period) for who in event.results}
        start = {who: one.rating for who, one in people.items()}
        moving = {who: one for who, one in people.items() if not one.fixed}
        estimates = {
            who: min(special(one, 1, met(event, who, start)), rules.special_cap)
            for who, one in moving.items()
            if not one.games
        }
        first = start | {
            who: max(result(rules, one, event, who, start | estimates), 100)
            for who, one in moving.items()
        }
        second = {who: result(rules, one, event, who, first) for who, one in moving.items()}
        for who, rating in second.items():
            conclude(rules, people[who], rating, [score for _, score in event.results[who]])
    return members


def carried(rules, row):
    games = row.games if row.rating else 0
    floor = earned_floor(rules, row.peak_rating, games)
    return SimpleNamespace(
        rating=row.rating + row.rating_fraction / 10**6,
        games=row.games,
        scores={0.5} if games else set(),
        floor=floor if row.rating >= floor > 0 else earned_floor(rules, row.rating, games),
        earned=0,
        fixed=False,
    )


def entering(rules, who, members, event, period):
    if isinstance(who, tuple):
        rating = who[1] or rules.start_rating
        return SimpleNamespace(
            rating=rating, games=0, scores=set(), floor=0, earned=0, fixed=who[1] > 0
        )
    one, facts = members[who], rows_of(period.facts)[who]
    if not one.rating:
        outside = (facts.fide_rating or facts.national_rating) * rules.outside_ratings
        by_age = min(max(50 * age_in(event.end.year, who, period), 100), rules.start_rating)
        one.rating = facts.standard_rating or outside or by_age
        one.games = rules.borrowed_games if facts.standard_rating or outside else 0
        one.scores = {0.5} if one.games else set()
    return one


def met(event, who, values):
    return [(values[other], score) for other, score in event.results[who]]


def result(rules, one, event, who, values):
    games, old = met(event, who, values), one.rating
    most = 50 if old > 2355 else 50 / math.sqrt(0.662 + 0.00000739 * (2569 - old) ** 2)
    weight = min(one.games, most)
    if one.games <= rules.special_games or one.scores in ({0}, {1}):
        return min(special(one, weight, games), rules.special_cap)
    k = 800 / (weight + len(games))
    if rules.dual_rated and old > 2200:
        k *= max(0.25, 6.5 - 0.0025 * old)
    gain = k * sum(score - expected(old, other) for other, score in games)
    meetings = Counter(other for other, _ in event.results[who])
    if not rules.bonus or len(games) < 3 or max(meetings.values()) > 2:
        return old + gain
    b = rules.bonus_threshold or threshold(event.start)
    return old + gain + max(0, gain - b * math.sqrt(max(len(games), 4)))


def threshold(day):
    if day.year >= 2025:
        return 10
    return 14 if date(2017, 1, 1) <= day < date(2023, 2, 1) else 12


def special(one, weight, games):
    """Walk from the old rating along the straight pieces of the curve, in exact fractions."""
    old, weight = Fraction(one.rating), Fraction(weight)
    anchor, earlier = old, weight / 2
    if one.scores in ({0}, {1}):
        anchor, earlier = (old - 400, weight) if one.scores == {1} else (old + 400, 0)
    terms = [(weight, anchor), *((1, Fraction(other)) for other, _ in games)]
    target = earlier + Fraction(sum(score for _, score in games))

    def excess(x):
        return sum(n * min(max((x - r + 400) / 800, 0), 1) for n, r in terms) - target

    x, here = old, excess(old)
    knots = sorted({r + side for _, r in terms for side in (-400, 400)}, reverse=here > 0)
    for knot in [knot for knot in knots if (knot - old) * here < 0]:
        there = excess(knot)
        if there * here <= 0:
            return float(x + (knot - x) * here / (here - there))
        x, here = knot, there
    return float(x)


def conclude(rules, one, rating, scores):
    one.earned += 4 * scores.count(1) + 2 * scores.count(0.5) + (len(scores) >= 3)
    floor = rules.floor
    if rules.earned_floors:
        floor = max(one.floor, floor and floor + min(one.earned, 50))
    one.rating = on_scale(max(rating, floor))
    one.games += len(scores)
    one.scores |= set(scores)
    one.floor = max(one.floor, earned_floor(rules, rounded(one.rating), one.games))


def earned_floor(rules, peak, games):
    floors = [floor for floor in range(1200, 2101, 100) if floor <= peak - 200]
    return max(floors, default=0) if games >= rules.established_games else 0
