"""What the slow, obvious versions share. They use exact fractions, and go game by game."""

import math
from collections import defaultdict
from fractions import Fraction
from types import SimpleNamespace

from ratings.engine.columns import GUEST
from ratings.engine.tables import DIFFERENCE_OF_PERCENTAGE, LAST_DIFFERENCE_OF_EXPECTANCY

HALF = Fraction(1, 2)


def rows_of(columns):
    lists = {name: column.tolist() for name, column in columns.columns().items()}
    return [
        SimpleNamespace(**{name: values[row] for name, values in lists.items()})
        for row in range(len(columns))
    ]


def played_by(player, ratings, games):
    """The player's played games, each with `opponent`, their `rating`, and own `score`."""
    seen = []
    for game in rows_of(games):
        views = [
            (game.white, game.black, game.black_rating, game.score),
            (game.black, game.white, game.white_rating, 2 - game.score),
        ]
        for me, other, brought, score in views:
            if me == player and game.played:
                rating = brought if other == GUEST else ratings[other]
                own = {"opponent": other, "rating": rating, "score": Fraction(score, 2)}
                seen.append(SimpleNamespace(**{**vars(game), **own}))
    return seen


def against_rated(player, before, games):
    return [game for game in played_by(player, before.rating.tolist(), games) if game.rating]


def by_event(games):
    events = defaultdict(list)
    for game in games:
        events[game.event].append(game)
    return [events[number] for number in sorted(events)]


def points(games):
    return sum(game.score for game in games)


def career(old, games):
    """Games, the sum of the opponents' ratings, and points, with the carried totals."""
    total = old.opponents_total + sum(game.rating for game in games)
    return old.games + len(games), total, Fraction(old.half_points, 2) + points(games)


def half_up(value):
    return math.floor(value + HALF)


def on_scale(rating):
    return min(max(rating, 1), 9999)


def expectancy(difference, cap):
    gap = min(abs(difference), cap)
    higher = Fraction(50 + sum(gap > last for last in LAST_DIFFERENCE_OF_EXPECTANCY), 100)
    return higher if difference >= 0 else 1 - higher


def dp(percent):
    return DIFFERENCE_OF_PERCENTAGE[percent - 50] if percent >= 50 else -dp(100 - percent)
