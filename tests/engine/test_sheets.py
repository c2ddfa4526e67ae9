import struct
from dataclasses import replace
from datetime import date
from decimal import Decimal
from zlib import crc32

import numpy as np
import pytest

from ratings.engine import packing
from ratings.engine.columns import GUEST
from ratings.engine.packing import pack_sheets
from ratings.engine.period import rate_period
from ratings.engine.registry import rule_set_names
from ratings.engine.sheets import Line, unpack_sheet
from tests.engine.build import DAY, LOSS, WIN, against, game, ids_of, rate, sheets_of, standings
from tests.engine.invented import invent

# Written out by hand from docs/rules/sheet-format.md. Published sheets look like this for good.
SUM = crc32(b"kbsb.sum change exact old result")
LEGEND = {
    "format": 1,
    "line": [
        *([name, "<i4"] for name in ("game", "tournament", "day", "opponent", "table")),
        ["note", "<u4"],
        *([name, "<i2"] for name in ("own_rating", "opponent_rating")),
        *([name, "<i4"] for name in ("place", "opponent_place")),
        *(["score", "<u1"], ["flags", "<u1"], ["difference", "<i2"]),
        *([name, "<i4"] for name in ("expected", "k", "change")),
    ],
    "decimals": {"expected": 2, "change": 2},
    "notes": {},
    "texts": {},
    "scoring": "chess",
    "steps": {
        str(SUM): {
            "code": "kbsb.sum",
            "figures": [
                ["change", 2, "signed"],
                ["exact", 2, "plain"],
                ["old", 0, "plain"],
                ["result", 0, "plain"],
            ],
        }
    },
}
BLOB = (
    struct.pack("<I", 1)
    + struct.pack("<5iI2h2i2Bh3i", 1, 100, DAY, -7, 0, 0, 1700, 2200, 0, 0, 0, 7, -400, 8, 24, -192)
    + struct.pack("<5q", SUM, -192, 169808, 1700, 1698)
)


def test_a_sheet_is_written_as_documented():
    outcome = rate("kbsb", standings({"rating": 1700, "games": 150}, {}), against(2200, LOSS))
    games = outcome.working.lines.games
    assert pack_sheets(outcome, games, ids_of(games)) == (LEGEND, [BLOB, b""])


def test_a_legend_without_scoring_is_of_chess():
    legend = {key: value for key, value in LEGEND.items() if key != "scoring"}
    assert unpack_sheet(legend, BLOB).scoring == "chess"


def test_a_stored_sheet_reads():
    sheet = unpack_sheet(LEGEND, BLOB)
    assert sheet.lines == [
        Line(
            game=1,
            tournament=100,
            day=date(2026, 2, 14),
            opponent=-7,
            is_white=True,
            own_rating=1700,
            opponent_rating=2200,
            difference=-400,
            capped=True,
            expected=Decimal("0.08"),
            score=0,
            k=Decimal(24),
            change=Decimal("-1.92"),
            played=True,
            counted=True,
            note=None,
            table=0,
            place=0,
            opponent_place=0,
        )
    ]
    assert str(sheet.steps[0].message).startswith(
        "The changes add up to −1.92, which takes 1700 to 1698.08."
    )


def test_the_sheet_of_a_rule_set_that_is_gone_still_shows_its_figures():
    steps = {str(SUM): {**LEGEND["steps"][str(SUM)], "code": "club.sum"}}
    (step,) = unpack_sheet({**LEGEND, "steps": steps}, BLOB).steps
    assert str(step.message) == "club.sum change=−1.92 exact=1698.08 old=1700 result=1698"


def test_an_unplayed_game_has_a_line_and_no_figures():
    before = standings(*[{"rating": 1700, "games": 150}] * 2)
    sheet = sheets_of(rate("kbsb", before, [game(0, 1, WIN, played=False)]))[1]
    (line,) = sheet.lines
    assert (line.is_white, line.opponent, line.score, line.counted) == (False, 1, 0, False)
    assert (line.expected, line.change, sheet.steps) == (None, None, [])
    assert "not played" in str(line.note)


@pytest.mark.parametrize("name", rule_set_names())
def test_a_blob_depends_on_nothing_but_the_players_own_working(name, monkeypatch):
    for seed in range(10):
        rules, before, period = invent(name, seed)
        games, keys = period.games, ids_of(period.games)
        _, blobs = pack_sheets(rate_period(rules, before, period), games, keys)

        # The same players in reverse order, after a stranger for whom other rules fire.
        rows, count = len(before) - np.arange(len(before)), len(before) + 1
        white, black = (
            np.where(side == GUEST, GUEST, rows[side]) for side in (games.white, games.black)
        )
        games = replace(games, white=white, black=black, event=2 * games.event + 1)
        wider = before.spread(rows, count)
        wider.rating[0], wider.games[0] = 700, 99
        period = replace(period, games=games, facts=period.facts.spread(rows, count))
        with monkeypatch.context() as patch:
            patch.setattr(packing, "GAMES_AT_ONCE", 7)
            _, moved = pack_sheets(rate_period(rules, wider, period), games, keys)
        assert moved[:0:-1] == blobs
