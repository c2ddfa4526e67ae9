from datetime import date

import pytest

from ratings.formats.limits import Limits
from ratings.formats.results.reading import read_results
from ratings.words import Refusal
from tests.formats.reports import errors, games, points, read_file, read_one, warnings


def test_results_as_people_mail_them():
    event = read_file("typed-lines.txt")
    assert (len(event.pairings), event.findings) == (3, [])
    assert points(event) == {"tove": 1, "omar": 1, "pax": 1, "ilse": 0}


@pytest.mark.parametrize(
    ("line", "white", "black", "result"),
    [
        ("Tove-Omar 1-0", "Tove", "Omar", (2, 0, True)),
        ("> 1. Arlen, Tove – Brisk, Omar: ½-½", "Arlen, Tove", "Brisk, Omar", (1, 1, True)),
        ("Board 2: Jean-Luc vs. Omar  0:1", "Jean-Luc", "Omar", (0, 2, True)),
        ("Tove (1900) - Omar 1800\t0,5 - 0,5", "Tove", "Omar", (1, 1, True)),
        ("Tove tegen Omar remise", "Tove", "Omar", (1, 1, True)),
        ("Tove V. Arlen - Omar 1/2-1/2", "Tove V. Arlen", "Omar", (1, 1, True)),
        ("Tove Arlen 1-0 Jean-Luc Brisk", "Tove Arlen", "Jean-Luc Brisk", (2, 0, True)),
        ("Tove - Omar 1-0 (forfeit)", "Tove", "Omar", (2, 0, False)),
        ("Tove - Omar 0F-1F", "Tove", "Omar", (0, 2, False)),
        ("Tove - Omar +/-", "Tove", "Omar", (2, 0, False)),
        ('"Tove - Omar 1-0",,', "Tove", "Omar", (2, 0, True)),
    ],
)
def test_ways_to_type_a_game(line, white, black, result):
    event = read_one(line)
    assert (games(event), event.findings) == ({(None, white, black, *result)}, [])


MAIL = """Dear officer,
Round 1, 5 March 2026
Tove (1900) - Omar 1-0
Pax - bye 1-0
2e ronde
omar - Pax 0-1
Tove: bye
12/03/2026 Ilse - Tove 1-0
13/03/2026 Ilse - Omar *
Regards, Tove
"""


def test_headings_give_rounds_and_days_and_greetings_are_noted():
    (event,) = read_results(MAIL.encode(), "Winter.txt")
    assert [(game.round, game.day) for game in event.pairings] == [
        (1, date(2026, 3, 5)),
        (2, date(2026, 3, 5)),
        (2, date(2026, 3, 12)),
    ]
    assert (event.name, event.entrants[0].rating, len(event.entrants)) == ("Winter", 1900, 4)
    assert [(bye.round, bye.score) for bye in event.byes] == [(1, 2), (2, 0)]
    assert [(each.grade, each.line) for each in event.findings if each.line != 8] == [
        ("warning", 9),
        ("note", 1),
        ("note", 10),
    ]


@pytest.mark.parametrize(
    "line",
    [
        "Jean-Luc-Omar 1-0",
        "Toren 1 - Loper 2 2½-1½",
        "Pax beat Omar",
        "Ilse - Pax 1-9",
        "Ilse - Pax",
        "Ilse-Pax 1-0 nice game",
        "Ilse - Pax 1-0 on 12/03/2026",
        "Round 2: Ilse - Pax won",
        "Round 2: Pax beat Omar",
    ],
)
def test_a_line_that_may_be_a_game_is_never_dropped_in_silence(line):
    event = read_one(f"Tove - Omar 1-0\nOmar - Tove 1-0\n{line}\n")
    assert (len(event.pairings), errors(event)) == (2, [])
    assert warnings(event)[0].startswith(f"Line 3: “{line}” was not read as a game")


def test_draughts_results():
    event = read_one("Tove - Omar 2-0\nIlse - Pax 1-1")
    assert (event.category, points(event)["Pax"]) == ("draughts", 0.5)


@pytest.mark.parametrize("separator", [",", ", ", ";", "\t"])
def test_a_table_without_a_header_is_not_taken_for_typed_lines(separator):
    rows = [("2026-01-05", "Jean-Luc", "omar", "1-0"), ("2026-01-05", "ilse", "pax", "0-1")]
    with pytest.raises(Refusal):
        read_one("\n".join(map(separator.join, rows)))


@pytest.mark.parametrize(
    "text", ["Name = your name\n", "Final Ann - Bob 1-0\n" + "1 Ann 1900 3\n" * 9]
)
def test_a_stray_line_makes_no_file_of_games(text):
    with pytest.raises(Refusal, match="No results were found"):
        read_one(text)


def test_the_limit_on_games_holds():
    with pytest.raises(Refusal, match="limit of 2 games"):
        read_results(b"a - b 1-0\n" * 3, limits=Limits(games=2))
