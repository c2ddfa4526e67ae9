from datetime import date

import pytest

from ratings.formats.results.reading import read_results
from tests.formats.reports import ANNA, BRAM, CLEO, errors, games, pgn_game, read_one, warnings


@pytest.mark.parametrize(
    ("result", "read"),
    [
        ("1-0", (2, 0, True)),
        ("1/2-1/2", (1, 1, True)),
        ("½-½", (1, 1, True)),
        ("0.5-0.5", (1, 1, True)),
        ("+/-", (2, 0, False)),
        ("-:+", (0, 2, False)),
        ("1F-0F", (2, 0, False)),
        ("0-0", (0, 0, False)),
        ("0-2", (0, 2, True)),
        ("1-1", (1, 1, True)),
    ],
)
def test_results(result, read):
    event = read_one(pgn_game(result=result, moves="", Round="3.12"))
    assert (games(event), event.findings) == ({(3, ANNA, BRAM, *read)}, [])


def test_tags():
    tags = {"WhiteElo": "2010", "BlackElo": "?", "WhiteFideId": "900001", "BlackFideId": "0"}
    event = read_one(pgn_game(r"Aerts, \"An\"", TimeControl="180+2", Date="2025.3.5", **tags))
    assert [(e.name, e.fide_id, e.rating) for e in event.entrants] == [
        ('Aerts, "An"', "900001", 2010),
        (BRAM, "", None),
    ]
    assert (event.category, event.start, event.pairings[0].day) == (
        "blitz",
        *[date(2025, 3, 5)] * 2,
    )


def test_comments_may_hold_anything():
    moves = '1. e4 {see\n[White "Other"]\n[%clk 1:00] 0-1} e5 ; {0-1\n1-0'
    event = read_one(pgn_game(moves=moves) + pgn_game(CLEO, Round="2"))
    assert (len(event.pairings), event.findings) == (2, [])


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (
            pgn_game(moves="1. e4 0-1"),
            "Line 1: The Result tag says 1-0, but the moves end with 0-1",
        ),
        (pgn_game(result="3-0"), "Line 1: “3-0” is not a result"),
        (pgn_game(black=ANNA), f"Line 1: {ANNA} is paired with themselves"),
        (pgn_game(result="1-1"), "Line 1: “1-1” is not a chess result"),
        (pgn_game(black=None), "Line 1: This game has no Black tag"),
        (pgn_game(WhiteElo="17000"), "Line 1: A rating of 17000"),
        (pgn_game(Date="2025.02.30"), "Line 1: “2025.02.30” is not a date"),
        (pgn_game() + pgn_game()[:12], 'Line 10: “[Event "Spri” is not a whole tag'),
        (pgn_game(moves="1. e4 {oh 1-0") + pgn_game(), "Line 8: A comment starts here"),
        (pgn_game(moves="{oh 1-0") + pgn_game(moves="{ah} 1-0"), "Line 8: A comment starts here"),
    ],
)
def test_a_fault_is_one_error_with_its_line(text, cause):
    (error,) = errors(read_one(text))
    assert error.startswith(cause)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (pgn_game(moves="1. e4 e5 2. Nf"), "may be cut off"),
        (pgn_game() + pgn_game(), "remove any that is a copy"),
        (pgn_game() + pgn_game(CLEO, result="*"), "without a result"),
        (pgn_game() + pgn_game("?"), "lacks a player's name"),
        (pgn_game(Variant="Chess960"), "variant"),
        (pgn_game(BlackType="program"), "computer"),
        (pgn_game(result="1+ - 1-", moves="1. 32-28 19-23 *"), "graded draw"),
    ],
)
def test_warnings(text, cause):
    (warning,) = warnings(read_one(text))
    assert cause in warning


def test_a_loss_on_time_is_played_and_a_default_is_not():
    text = pgn_game(Termination="Time forfeit") + pgn_game(CLEO, Termination="unplayed")
    assert [game.played for game in read_one(text).pairings] == [True, False]


def test_a_bye_is_no_game():
    event = read_one(pgn_game() + pgn_game(CLEO, "BYE"))
    assert (len(event.entrants), len(event.pairings), event.byes[0].entrant) == (3, 1, 2)


def test_events_are_split_by_name_and_section_but_not_by_round():
    text = "".join(
        pgn_game(**tags)
        for tags in (
            {"Event": "Cup, round 1"},
            {"Event": "Cup", "Section": "Juniors"},
            {"Event": "CUP - Round 2"},
            {"Event": None},
            {"Event": "Fairground 2"},
        )
    )
    events = read_results(text.encode())
    assert [(event.name, len(event.pairings)) for event in events] == [
        ("Cup", 3),
        ("Cup, Juniors", 1),
        ("Fairground 2", 1),
    ]


def test_who_is_one_person():
    text = (
        pgn_game("Gérard, Luc", "Иванов Е.")
        + pgn_game("GERARD,Luc", "Иванов Э.", WhiteFideId="1")
        + pgn_game("Gerard, Luc", "Иванов Е.", WhiteFideId="2")
    )
    assert [(game.white, game.black) for game in read_one(text).pairings] == [
        (0, 1),
        (0, 2),
        (3, 1),
    ]


def test_draughts_is_told_by_its_moves_on_either_scale():
    event = read_one(pgn_game(moves="1. 32-28 19-23 2. 28x19 1-0", Date="2003.03.??"))
    assert (event.format, event.category, event.start) == ("pdn", "draughts", None)
    assert games(event) == {(1, ANNA, BRAM, 2, 0, True)}
