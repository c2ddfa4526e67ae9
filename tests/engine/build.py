"""Small periods, written as the rules' examples are."""

import json
from datetime import date

import numpy as np

from ratings.engine.columns import GUEST, Facts, Games, Period, Standings
from ratings.engine.packing import SheetIds, pack_sheets
from ratings.engine.period import rate_period
from ratings.engine.registry import make_rules
from ratings.engine.sheets import unpack_sheet

WIN, DRAW, LOSS = 2, 1, 0
APRIL, JANUARY = date(2026, 4, 1), date(2026, 1, 1)
DAY = date(2026, 2, 14).toordinal()


def table(cls, rows, **same):
    """Columns from one dict per row."""
    built = cls.build(len(rows), **same)
    for number, row in enumerate(rows):
        for name, value in row.items():
            getattr(built, name)[number] = value
    return built


def standings(*rows):
    return table(Standings, rows)


def game(white, black, score, **more):
    return {"white": white, "black": black, "score": score, **more}


def against(rating, score, times=1, player=0, **more):
    """Games against a guest."""
    return [game(player, GUEST, score, black_rating=rating, **more)] * times


def period_of(before, games=(), facts=None, day=APRIL, previous=JANUARY, **more):
    rows = table(Games, list(games), day=DAY, event_start=DAY, event_end=DAY)
    return Period(day, previous, rows, Facts.build(len(before), **(facts or {})), **more)


def rate(name, before, games=(), options=None, **more):
    if isinstance(before, dict):
        before = standings(before)
    return rate_period(make_rules(name, options), before, period_of(before, games, **more))


def ids_of(games):
    numbers = np.arange(len(games), dtype=np.int32) + 1
    white, black = (np.where(side == GUEST, -7, side + 1) for side in (games.white, games.black))
    return SheetIds(numbers, games.event + 100, white, black)


def sheets_of(outcome):
    games = outcome.working.lines.games
    legend, blobs = pack_sheets(outcome, games, ids_of(games))
    legend = json.loads(json.dumps(legend))
    return [unpack_sheet(legend, blob) for blob in blobs]


def sentences(outcome, player=0):
    return [str(step.message) for step in sheets_of(outcome)[player].steps]


def same_standings(one, other):
    assert {name: column.tolist() for name, column in one.columns().items()} == {
        name: column.tolist() for name, column in other.columns().items()
    }
