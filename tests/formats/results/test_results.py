"""Recognition, limits, and what holds for every format."""

import contextlib
import json
import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from ratings.formats.event_json import event_from_json, event_to_json
from ratings.formats.limits import Limits
from ratings.formats.results.reading import read_results
from ratings.words import Refusal
from tests.formats.reports import (
    ANNA,
    CLEO,
    CROSSTABLE,
    HEADER,
    errors,
    pairtwo,
    pgn_game,
    player,
    read_one,
    swar,
    trf,
)
from tests.paths import FILES as KEPT_FILES

FILES = {
    "trf": trf(header=f"{HEADER}062 4\n{'132':91}25/03/15  25/03/16\nXXR 2\n"),
    "pgn": pgn_game(WhiteElo="2010", WhiteFideId="1") + pgn_game(CLEO, moves="1. d4 {a} d5 1-0"),
    "crosstable": CROSSTABLE,
    "swar": swar(),
    "pairtwo": pairtwo(),
    "games": "date,white,black,result\n2025-03-15,1,2,1-0\n2025-03-16,2,3,0-1F\n",
    "placings": "date,game,player,place\n2025-03-15,1,An,1\n2025-03-15,1,Bo,2\n2025-03-15,1,Cy,2\n",
}
LAYOUTS = [
    *("three-cells-a-round.csv", "us-crosstable.txt", "swiss-perfect-spaces.txt"),
    *("round-robin-initials.csv", "round-chart-two-rows.csv", "typed-lines.txt"),
    "old-belgian-report.998",
]
PIECES = [
    *(bytes([byte]) for byte in b'\0\t\n\r\xff "{}[]-+=/.,;:0129wbZ\\'),
    *(
        text.encode()
        for text in ("½", "²", "٣", "ß", "\\ud800", "\\u0000", "null", "9" * 30, "x" * 300)
    ),
]
EDITS = st.lists(
    st.tuples(
        st.integers(0, 999),
        st.sampled_from([0, 1, 1, 5, 40, 9999]),
        st.sampled_from([b"", *PIECES]),
    ),
    min_size=1,
    max_size=3,
)


@pytest.mark.parametrize("name", FILES)
def test_the_content_tells_the_format_and_the_event_can_be_stored(name):
    (event,) = read_results(FILES[name].encode(), "misleading.xlsx")
    assert (event.format, event.findings) == (name, [])
    assert event_from_json(json.loads(json.dumps(event_to_json(event)))) == event


@pytest.mark.parametrize(
    ("data", "advice"),
    [
        (b"\x93\xff\x89\x44\0\0", "Other > FIDE Data Export TRF16"),
        (b"%PDF-1.7", "document or a picture"),
        (b"\x1f\x8b\x08", "Unpack it"),
        (b"SQLite format 3\0", "list of players"),
        (b"<!DOCTYPE html><html><table>", "saved web page"),
        (b"Rk.;Name;Rtg;Pts.;TB1\n1;Aerts, Anna;2010;1;2\n", "list of players or a ranking"),
        (
            b"Name;R1;R2;Pts\nAerts, Anna;1;1;2\nBosch, Bram;0;1;1\n",
            "no cell that gives an opponent",
        ),
        (b"<playerslist><player>", "list of players"),
        (b'{"games": []}', "not an export of SWAR or PairTwo"),
        (b'{"a":' * 100_000, "not an export of SWAR or PairTwo"),
        (HEADER.encode(), "ends before its player lines"),
        (trf(player(1, ANNA)).encode(), "no game with a result"),
        (b"date,white,black\n2025-03-15,1,2\n", "no column headed “result”"),
        (b"date,game,player\n2025-03-15,1,2\n", "A placings table needs"),
        (b"", "empty"),
        (b"Dear officer,", "No results were found"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_what_is_no_result_file_is_told_what_to_send(data, advice):
    with pytest.raises(Refusal, match=advice):
        read_results(data)


@pytest.mark.parametrize("name", ["trf", "pgn", "crosstable", "swar", "pairtwo"])
@pytest.mark.parametrize(
    ("limits", "word"),
    [(Limits(file_bytes=50), "MB"), (Limits(players=1), "1 players"), (Limits(games=0), "0 games")],
)
def test_past_a_limit(name, limits, word):
    with pytest.raises(Refusal, match=word):
        read_results(FILES[name].encode(), limits=limits)


@pytest.mark.parametrize("name", ["trf", "crosstable"])
def test_at_the_limits(name):
    assert (
        len(read_results(FILES[name].encode(), limits=Limits(players=4, games=4))[0].pairings) == 4
    )


def test_a_table_whose_row_starts_with_001_is_no_trf():
    assert read_one("white\tblack\tresult\n001\t002\t1-0\n").format == "games"


def test_millions_of_lines_are_refused_unread():
    with pytest.raises(Refusal, match="limit of 2000000 lines"):
        read_results((trf() + "\n" * 2_000_000).encode(), limits=Limits(games=10))


def test_text_is_cleaned_and_bounded():
    event = read_one(swar().replace("Anna", r"An\u0000\ud800\u202ena").replace("Bram", "m" * 300))
    assert [entrant.name for entrant in event.entrants] == ["Aerts, An na", "Bosch, " + "m" * 193]
    assert "too long" in errors(event)[0]


def test_the_first_stored_version_still_reads():
    texts = dict.fromkeys(["name", "place", "system", "category", "time_control", "arbiter"], "")
    sides = {"white": [1], "black": [0], "white_score": [2], "black_score": [0]}
    event = event_from_json(
        {
            **{"version": 1, "format": "trf", "start": "2025-03-15", "end": None, **texts},
            "entrants": {"count": 2, "name": [ANNA, CLEO]},
            "pairings": {"count": 1, **sides, "day": ["2025-03-16"]},
            "byes": {"count": 0, "entrant": [], "round": [], "score": []},
            "findings": [],
        }
    )
    (game,) = event.pairings
    assert (event.entrants[game.white].name, game.played, game.day.day) == (CLEO, True, 16)


@pytest.mark.slow
@pytest.mark.parametrize("name", [*FILES, *LAYOUTS])
@settings(derandomize=True, max_examples=150, deadline=None)
@given(edits=EDITS)
def test_a_damaged_file_gives_sound_events_or_a_refusal(name, edits):
    data = FILES[name].encode() if name in FILES else (KEPT_FILES / name).read_bytes()
    for place, length, piece in edits:
        at = place * len(data) // 1000
        data = data[:at] + piece + data[at + length :]
    with contextlib.suppress(Refusal):
        for event in read_results(data):
            assert_sound(event)


def assert_sound(event):
    stored = json.dumps(event_to_json(event), ensure_ascii=False).encode()
    assert not re.search(rb"(?<!\\)\\u00[01]", stored)
    assert event_from_json(json.loads(stored)) == event
    assert all(str(finding) for finding in event.findings)
    for entrant in event.entrants:
        assert len(entrant.name) <= 200
        assert max(map(len, (entrant.member_id, entrant.fide_id, entrant.unsure_id))) <= 32
        assert 0 < (entrant.rating or 1) <= 4000
    for game in event.pairings:
        assert game.white != game.black
        assert max(game.white, game.black) < len(event.entrants)
        assert game.white_score + game.black_score <= 2
