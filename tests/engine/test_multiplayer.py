from itertools import combinations

import numpy as np
import pytest

from tests.engine.build import WIN, against, game, rate, sheets_of, standings

FOUR = standings(*({"rating": rating} for rating in (1600, 1650, 1570, 1525)))


def table_of(places, table=1, event=0):
    return [
        game(
            a,
            b,
            1 + np.sign(second - first),
            table=table,
            event=event,
            white_place=first,
            black_place=second,
        )
        for (a, first), (b, second) in combinations(enumerate(places), 2)
    ]


@pytest.mark.parametrize(
    ("places", "changes"),
    [([1, 2, 3, 4], [9, 7, 6]), ([4, 1, 2, 3], [-7, -9, -10]), ([2, 4, 2, 1], [9, -1, -10])],
)
def test_published_examples(places, changes):
    outcome = rate("multiplayer", FOUR, table_of(places))
    lines = sheets_of(outcome)[0].lines
    assert [line.change for line in lines] == changes
    assert [(line.place, line.opponent_place) for line in lines] == [
        (places[0], p) for p in places[1:]
    ]
    assert outcome.after.rating[0] == 1600 + sum(changes)
    assert outcome.after.rating.sum() == FOUR.rating.sum()


def test_the_formula():
    outcome = rate("multiplayer", FOUR, table_of([1, 2, 3, 4]), {"method": "formula"})
    assert outcome.after.rating[0] == 1623


def test_where_the_table_and_the_formula_differ():
    before = standings(*({"rating": 1600 + gap} for gap in range(700)))
    games = [against(1600, WIN, player=gap)[0] for gap in range(700)]
    table, formula = (
        rate("multiplayer", before, games, {"method": m}) for m in ("table", "formula")
    )
    differing = np.flatnonzero(table.after.rating != formula.after.rating)
    assert differing.tolist() == [112, 221, 292, 393, 394, 595, 596]


def test_tournaments_go_one_after_another_and_games_are_tables():
    games = table_of([1, 2, 3], event=1) + table_of([1, 2, 3]) + table_of([1, 2, 3], table=2)
    outcome = rate("multiplayer", standings({}, {}, {}, {}), games)
    assert outcome.after.rating.tolist() == [1632 + 7 + 7, 1600, 1568 - 7 - 7, 0]
    assert outcome.period_games.tolist() == outcome.after.games.tolist() == [3, 3, 3, 0]
