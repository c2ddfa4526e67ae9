import math
from fractions import Fraction

from tests.engine.plain.common import (
    HALF,
    against_rated,
    by_event,
    career,
    dp,
    expectancy,
    half_up,
    on_scale,
    played_by,
    points,
    rows_of,
)


def harkness(rules, before, period):
    results = []
    for row, old in enumerate(rows_of(before)):
        games, weighted = against_rated(row, before, period.games), 0
        for event in by_event(games):
            average = Fraction(sum(game.rating for game in event), len(event))
            weighted += len(event) * (average + 10 * (100 * points(event) / len(event) - 50))
        rating = on_scale(half_up(weighted / len(games))) if games else old.rating
        results.append((rating, old.games + len(games)))
    return results


def classic(rules, before, period):
    return [
        (classic_change if old.rating else classic_first)(
            rules, old, against_rated(row, before, period.games)
        )
        for row, old in enumerate(rows_of(before))
    ]


def classic_change(rules, old, games):
    k, exact = 25 if old.games < 30 else 10 if old.rating >= 2400 else 15, old.rating
    for event in by_event(games):
        if rules.expectancy == "per_game":
            expected = sum(expectancy(old.rating - game.rating, 400) for game in event)
        else:
            average = half_up(Fraction(sum(game.rating for game in event), len(event)))
            expected = len(event) * expectancy(old.rating - average, 400)
        if rules.round_expected == "nearest":
            expected = HALF * half_up(2 * expected)
        if rules.round_expected == "inward":
            expected = HALF * (math.floor if 2 * expected > len(event) else math.ceil)(2 * expected)
        exact += k * (points(event) - expected)
    return (half_up(exact), old.games + len(games)) if half_up(exact) >= 1200 else (0, 0)


def classic_first(rules, old, games):
    count, total, score = career(old, games)
    if not games or count < 9:
        return 0, count
    halves = 2 * score - count
    added = halves * Fraction(25, 2) if halves >= 0 else dp(half_up(100 * score / count))
    rating = half_up(Fraction(total, count) + added)
    return rating if rating >= 1200 else 0, count


def fide(rules, before, period):
    players, facts = rows_of(before), rows_of(period.facts)
    quick = rules.time_control != "standard"
    ratings = [
        old.rating or quick * fact.standard_rating for old, fact in zip(players, facts, strict=True)
    ]
    results = []
    for row, old in enumerate(players):
        own = ratings[row]
        games = [game for game in played_by(row, ratings, period.games) if game.rating]
        if not own:
            results.append(fide_first(old, games))
            continue
        if quick:
            games = [g for g in games if abs(own - g.rating) < 600 or max(own, g.rating) <= 2600]
        cap = 10_000 if own >= 2650 and not quick else 400
        k = min(fide_k(old, own, facts[row].junior), 700 // max(len(games), 1))
        change = k * sum(game.score - expectancy(own - game.rating, cap) for game in games)
        rating = own + (half_up(change) if change > 0 else -half_up(-change))
        if not games and not old.rating:
            results.append((0, old.games))
        else:
            results.append((rating, old.games + len(games)) if rating >= 1400 else (0, 0))
    return results


def fide_k(old, rating, junior):
    peak = max(old.peak_rating, rating)
    if peak >= 2400:
        return 10
    return 40 if (junior and peak < 2300) or old.games < 30 else 20


def fide_first(old, games):
    if games and not old.games and not points(g for g in games if g.event == games[0].event):
        games = [game for game in games if game.event != games[0].event]
    count, total, score = career(old, games)
    if not games or count < 5:
        return 0, count
    offset = dp(half_up(100 * (score + 1) / (count + 2)))
    rating = min(half_up(Fraction(total + 3600, count + 2) + offset), 2200)
    return rating if rating >= 1400 else 0, count
