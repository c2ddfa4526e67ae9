from fractions import Fraction

from ratings.engine.columns import GUEST
from tests.engine.plain.common import (
    career,
    dp,
    expectancy,
    half_up,
    on_scale,
    played_by,
    points,
    rows_of,
)


def rate(rules, before, period):
    players, needed = rows_of(before), rules.established_games
    games = [played_by(row, before.rating.tolist(), period.games) for row in range(len(players))]
    counted = [
        [
            g
            for g in own
            if (g.rating if g.opponent == GUEST else players[g.opponent].games >= needed)
        ]
        for own in games
    ]
    start = {row: old.rating for row, old in enumerate(players) if old.games >= needed}
    while arrived := [
        row
        for row, old in enumerate(players)
        if row not in start and old.games + len(counted[row]) >= needed
    ]:
        for row in arrived:
            old = players[row]
            value = performance(rules, *career(old, counted[row][: needed - old.games]))
            start[row] = max(value, rules.floor) if rules.floor_start_value else value
        for row, own in enumerate(games):
            for game in own:
                if rules.count_new_opponents and game.opponent in arrived:
                    game.rating = start[game.opponent]
                    counted[row].append(game)
    return [
        (new_rating(rules, old, counted[row], start.get(row)), old.games + len(counted[row]))
        for row, old in enumerate(players)
    ]


def performance(rules, games, total, score):
    percent = half_up(100 * score / games)
    percent = min(max(percent, rules.lowest_percentage), rules.highest_percentage)
    return on_scale(half_up(Fraction(total, games)) + dp(percent))


def band(rules, rating):
    if rules.edge_in_higher_band:
        return 0 if rating < 2000 else 1 if rating < 2200 else 2
    return 0 if rating <= 2000 else 1 if rating <= 2200 else 2


def k(rules, number, rating):
    return 32 if number <= 100 else 24 if number <= 300 else (16, 12, 10)[band(rules, rating)]


def new_rating(rules, old, games, start):
    if start is None:
        enough = old.rating or old.games + len(games) >= rules.provisional_games
        return performance(rules, *career(old, games)) if games and enough else old.rating
    first = max(old.games, rules.established_games) + 1
    games = games[first - 1 - old.games :]
    surplus = [game.score - expectancy(start - game.rating, rules.cap) for game in games]
    result = half_up(start + sum(k(rules, first + i, start) * s for i, s in enumerate(surplus)))
    left, reached = band(rules, start), band(rules, result)
    if rules.split_at_edge and first - 1 + len(games) > 300 and left != reached:
        entered = left + 1 if reached > left else left - 1
        edge = 2000 if 0 in (left, entered) else 2200
        beyond = sum(surplus) + Fraction(start - edge, k(rules, first, start))
        result = half_up(edge + beyond * (16, 12, 10)[entered])
    if len(games) > rules.recalculation_games and abs(result - start) > rules.recalculation_change:
        again = performance(rules, len(games), sum(game.rating for game in games), points(games))
        if not rules.keep_nearer_result or abs(again - start) < abs(result - start):
            result = again
    return max(result, rules.floor)
