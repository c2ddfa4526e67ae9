"""What a file settles about its category."""

import pytest

from ratings.formats.event_json import event_from_json, event_to_json
from ratings.formats.results.reading import read_results
from tests.formats.reports import (
    CLEO,
    CROSSTABLE,
    HEADER,
    errors,
    pairtwo,
    pgn_game,
    read_file,
    read_one,
    trf,
    warnings,
)


def hints(event):
    return event.category, " ".join(event.speeds)


def test_hours_and_later_periods_count():
    assert hints(read_file("slow-time-control.trf")) == ("standard", "standard")


@pytest.mark.parametrize(
    ("header", "category", "speeds"),
    [
        ("012 Open", "", ""),
        ("012 Rapid City Open\n122 90 min + 30 sec", "standard", "standard"),
        ("012 Rapid City Open", "", "standard rapid"),
        ("012 Rapid & Blitz", "", "standard rapid blitz"),
        ("012 Standard Bank Open", "", ""),
        ("092 Swiss (Rapid)", "rapid", "rapid"),
        ("092 Swiss (Standard)\n122 15+10", "", "standard rapid"),
        ("092 Swiss (Rapid)\n122 20 moves in 15 min", "rapid", "rapid"),
        ("122 20 moves in 15 min", "", "standard rapid"),
        ("122 60\n222 180+2", "", "standard blitz"),
        ("122 dos horas y 30 min\n222 9000", "standard", "standard"),
    ],
)
def test_a_trf(header, category, speeds):
    assert hints(read_one(trf(header=f"{header}\n"))) == (category, speeds)


def test_a_label_that_contradicts_the_time_control_settles_nothing():
    text = pairtwo().replace('"tempo"', '"timecontrol": "25 min", "tempo"')
    assert hints(read_one(text)) == ("", "rapid blitz")


def test_every_game_of_a_pgn_bears_on_its_speed():
    event = read_one(
        pgn_game() + pgn_game(CLEO, TimeControl="5400+30") + pgn_game(Round=2, TimeControl="180+2")
    )
    assert (hints(event), event.time_control) == (("", "standard blitz"), "5400+30")
    (warning,) = warnings(event)
    assert warning.startswith("Line 20: This game was played at another speed (“180+2”)")


def test_algebraic_draughts_is_draughts():
    event = read_file("draughts-read-as-chess.pdn")
    assert (event.format, event.category, event.findings) == ("pdn", "draughts", [])


@pytest.mark.parametrize(
    ("moves", "game"),
    [
        ("1. 32-28 19-23", "pdn"),
        ("1.9-13 22-18 2.6-9", "pdn"),
        ("1. 32-28 {a remark} 19-23 2. 28x19 {a long remark that ends the game}", "pdn"),
        ("1. c3-d4 f6-e5", "pdn"),
        ("1. cd4 fe5 2. d:f6", "pdn"),
        ("1. b6-a5 c3-d4", "pdn"),
        ("1. \u04413-d4 f6-\u04355", "pdn"),
        ("1. c3d4 f6e5", "pdn"),
        ("1. e3-e4 d6-d5", "pdn"),
        ("1. e2-e4 e7-e5 2. Ng1-f3 Nb8-c6", "pgn"),
        ("1. d2-d4 e7-e5 2. d4xe5 f7-f6 3. e5xf6 g7xf6", "pgn"),
        ("1. g1-f3 d7-d5", "pgn"),
        ("1. e2e4 e7e5", "pgn"),
        ("1. Pf3 d5", "pgn"),
        ("1. e4 e5 2. Nf3 adjourned 12-14", "pgn"),
    ],
)
def test_the_moves_tell_the_game(moves, game):
    event = read_one(pgn_game(moves=f"{moves} 1-0"))
    assert (event.format, event.category == "draughts") == (game, game == "pdn")
    assert (event.pairings[0].played, event.findings) == (True, [])


def test_chess_from_a_set_position_stays_chess():
    event = read_one(pgn_game(moves="1. c3-d4 f6-e5 1-0", FEN="8/8/5k2/8/8/2K5/8/8 w - - 0 1"))
    assert event.format == "pgn"


def test_a_game_type_of_draughts_holds_whatever_the_moves():
    assert read_one(pgn_game(GameType="25,W,8,8,A0,0", moves="1. d4 e5 1-0")).category == "draughts"


def test_chess_moves_outweigh_any_other_draughts_tag_or_result():
    assert read_one(pgn_game(GameType="0")).category == ""
    event = read_one(pgn_game(CLEO, result="1-1", moves="") + pgn_game())
    assert (event.category, errors(event)[0][:35]) == ("", "Line 1: “1-1” is not a chess result")


def test_chess_and_draughts_in_one_event_is_an_error():
    (error,) = errors(read_one(pgn_game() + pgn_game(CLEO, moves="1. 32-28 19-23 1-0")))
    assert error.startswith("Line 10: This event has games of chess and games of draughts.")


@pytest.mark.parametrize(
    "text",
    [
        "white,black,result\n1,2,1-0\n3,4,1-1\n",
        pgn_game(moves="") + pgn_game(CLEO, result="1-1", moves=""),
    ],
)
def test_one_result_on_the_other_scale_does_not_make_it_draughts(text):
    event = read_one(text)
    assert (event.category, event.may_be_draughts) == ("", True)
    assert "as in draughts (2-0, 1-1) and others as in chess" in warnings(event)[0]


def test_a_forfeit_is_on_neither_scale():
    event = read_one("white,black,result\n1,2,1-0F\n3,4,1-1\n")
    assert (event.category, event.findings) == ("draughts", [])


@pytest.mark.parametrize(
    ("text", "name", "may_be"),
    [
        (pgn_game(moves=""), "round.PDN", True),
        (pgn_game(), "round.pdn", False),
        (pgn_game(moves=""), "round.pgn", False),
        (CROSSTABLE.replace("Spring Open", "NK Dammen"), "", True),
        (CROSSTABLE.replace("Spring Open", "NK Dames"), "", False),
        ("white,black,result\n1,2,1-0\n", "Draughts night.csv", True),
    ],
)
def test_a_name_can_only_raise_a_doubt(text, name, may_be):
    (event,) = read_results(text.encode(), name)
    assert (event.category, event.may_be_draughts) == ("", may_be)


def test_what_is_left_open_is_stored():
    event = read_one(trf(header=HEADER.replace("Spring", "Draughts") + "122 20 moves in 15 min\n"))
    again = event_from_json(event_to_json(event))
    assert (again.speeds, again.may_be_draughts) == (("standard", "rapid"), True)


@pytest.mark.parametrize(
    ("stored", "category", "speeds"),
    [
        ({"category": "rapid", "time_control": "1 hour 30 minutes"}, "standard", "standard"),
        ({"category": "rapid", "time_control": "40 moves in 30 min"}, "", "standard rapid"),
        ({"category": "blitz"}, "blitz", "blitz"),
        ({"category": "blitz", "name": "Blitz Cup"}, "", "standard blitz"),
        ({"category": "standard", "time_control": "60+0", "format": "pgn"}, "", "standard blitz"),
        ({"category": "draughts", "format": "pdn"}, "draughts", ""),
        ({}, "", ""),
    ],
)
def test_a_reading_stored_by_the_first_release_gets_its_speeds(stored, category, speeds):
    reading = event_to_json(read_one(trf())) | stored
    del reading["speeds"], reading["may_be_draughts"]
    assert hints(event_from_json(reading)) == (category, speeds)
