"""The events of a period, one by one, as the plain `uschess` and `icu` take them."""

import math
from collections import defaultdict
from datetime import date
from types import SimpleNamespace

from ratings.engine.columns import GUEST
from tests.engine.plain.common import by_event, rows_of


def events_of(period):
    """Each event's dates, and its people's results as (opponent, score), in order of first game.

    A member is a row number. A guest is a pair of a name and a rating.
    """
    for games in by_event(rows_of(period.games)):
        results = defaultdict(list)
        for place, game in enumerate(games):
            white = _person(game.white, game.white_guest, game.white_rating, f"white {place}")
            black = _person(game.black, game.black_guest, game.black_rating, f"black {place}")
            if game.played and None not in (white, black):
                results[white].append((black, game.score / 2))
                results[black].append((white, (2 - game.score - game.withheld) / 2))
        start, end = (date.fromordinal(day) for day in (games[0].event_start, games[0].event_end))
        yield SimpleNamespace(start=start, end=end, results=dict(results))


def _person(row, number, rating, otherwise):
    if row != GUEST:
        return row
    return (number or otherwise, rating) if number or rating else None


def age_in(year, row, period):
    age = int(period.facts.age[row])
    return age - (period.date.year - year) if age else 99


def expected(own, other):
    return 1 / (1 + 10 ** ((other - own) / 400))


def rounded(value):
    return math.floor(round(value, 6) + 0.5)
