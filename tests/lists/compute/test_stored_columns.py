"""Digests and stored inputs stay valid when a later release has more columns."""

import hashlib
from dataclasses import dataclass
from struct import pack

import pytest

from ratings.engine.columns import Facts, Games, Ints, Standings, Texts
from ratings.engine.packing import SheetIds
from ratings.engine.registry import make_rules
from ratings.lists.compute import inputs
from ratings.lists.compute.entries import Entries, Places
from tests.engine.build import WIN, game, ids_of, period_of

PLACES = Places.build(
    2, player=[4, 9], club=[7, 0], position=[2, 1], rank=[3, 1], change=[-5, 12], period_games=6
)
FIGURES = {
    "rating": [1500, 1812],
    "games": [15, 153],
    "rating_class": ["D", "É"],
    "status": [1, 2],
    "opponents_total": [22500, 0],
    "half_points": [14, 0],
    "peak_rating": [1505, 1900],
    "last_played": [739000, 739001],
    "state": ["pool", ""],
}
# Written out from "Stored forms" in docs/architecture.md.
HASHED = b"".join(
    [
        pack("<8i", -5, 12, 7, 0, 15, 153, 14, 0),  # change, club, games, half_points
        pack("<4i", 739000, 739001, 22500, 0),  # last_played, opponents_total
        pack("<6i", 1505, 1900, 6, 6, 4, 9),  # peak_rating, period_games, player
        pack("<6i", 2, 1, 3, 1, 1500, 1812),  # position, rank, rating
        b'["D", "\\u00c9"]["pool", ""]',  # rating_class, state
        pack("<2i", 1, 2),  # status
        pack("<2i", 3, 0) + b"abc",  # the sheets
    ]
)


@dataclass(frozen=True)
class LaterStandings(Standings):
    defaults = {"deviation": 350}

    deviation: Ints
    title: Texts


def digest_of(standings):
    return Entries(PLACES, standings, [b"abc", b""]).digest()


@pytest.mark.parametrize("table", [Standings, LaterStandings])
def test_unused_columns_leave_the_digest_of_format_1(table):
    assert digest_of(table.build(2, **FIGURES)) == hashlib.sha256(HASHED).hexdigest()


@pytest.mark.parametrize(
    ("used", "added"),
    [
        ({"deviation": [350, 0]}, b'"deviation"' + pack("<2i", 350, 0)),
        ({"title": ["", "FM"]}, b'"title"["", "FM"]'),
    ],
)
def test_a_later_column_is_hashed_where_it_is_used(used, added):
    standings = LaterStandings.build(2, **FIGURES, **used)
    assert digest_of(standings) == hashlib.sha256(HASHED + added).hexdigest()


def test_stored_inputs_load_with_the_defaults_of_later_columns(monkeypatch):
    before = Standings.build(2, **FIGURES)
    period = period_of(before, [game(0, 1, WIN)])
    stored = inputs.Inputs(
        make_rules("kbsb"), PLACES.player, PLACES.club, before, period, ids_of(period.games)
    ).to_bytes()
    for table in (Standings, Facts, Games, SheetIds):

        @dataclass(frozen=True)
        class Later(table):
            defaults = table.defaults | {"added": 350}
            added: Ints

        monkeypatch.setattr(inputs, table.__name__, Later)

    loaded = inputs.Inputs.from_bytes(stored)
    tables = (loaded.before, loaded.period.facts, loaded.period.games, loaded.ids)
    assert [table.added.tolist() for table in tables] == [[350, 350], [350, 350], [350], [350]]
    assert loaded.before.rating.tolist() == [1500, 1812]
    assert loaded.period.games.score.tolist() == [WIN]
