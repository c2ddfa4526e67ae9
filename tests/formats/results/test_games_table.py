from datetime import date

import pytest

from ratings.formats.event import Bye
from ratings.formats.limits import Limits
from ratings.formats.parsing.grid import read_grids
from ratings.formats.results.reading import read_results
from ratings.formats.results.tables.games import read_games_table
from ratings.words import Refusal
from tests.formats.tables import SAVED_GAMES
from tests.formats.workbooks import xlsx

HEADER = "date,white,black,result\n"
GAMES = [
    ("2025-03-01", "7", "Aerts, Zoë", 2, None, 1720),
    ("2025-03-15", "Aerts, Zoë", "8", 1, 1720, None),
]


def read(data, **limits):
    [grid] = read_grids(data.encode() if isinstance(data, str) else data)
    events = read_games_table(grid, "sent/Club night.csv", Limits(**limits))
    assert events is not None
    return events


@pytest.mark.parametrize("way", SAVED_GAMES)
def test_every_way_of_saving_gives_the_same_games(way):
    [event] = read(SAVED_GAMES[way])
    who = [entrant.member_id or entrant.name for entrant in event.entrants]
    games = [
        (str(p.day), who[p.white], who[p.black], p.white_score, p.white_rating, p.black_rating)
        for p in event.pairings
    ]
    assert games == GAMES
    assert (event.name, event.start, event.end) == (
        "Club night",
        date(2025, 3, 1),
        date(2025, 3, 15),
    )
    assert event.findings == []


def test_digits_are_an_id_and_anything_else_a_name():
    [event] = read(HEADER + "2025-03-01,007,B123,1-0")
    assert [(e.member_id, e.name) for e in event.entrants] == [("007", ""), ("", "B123")]


def test_id_columns_keep_namesakes_apart():
    [event] = read("white_id,white,black_id,black,result\nB1,Jan Maes,B2,Jan Maes,1-0")
    assert [(e.member_id, e.name) for e in event.entrants] == [
        ("B1", "Jan Maes"),
        ("B2", "Jan Maes"),
    ]
    assert (event.start, event.findings) == (None, [])


def test_each_tournament_is_an_event():
    events = read(
        "date,white,black,result,round,tournament\n2025-03-01,1,2,1-0,1,Open\n"
        "2025-03-02,1,2,1-1,,Draughts\n2025-03-03,2,1,0-1F,Round 2,OPEN\n2025-03-04,1,2,1-0,,"
    )
    assert [(e.name, e.category, [(p.round, p.played) for p in e.pairings]) for e in events] == [
        ("Open", "", [(1, True), (2, False)]),
        ("Draughts", "draughts", [(None, True)]),
        ("Club night", "", [(None, True)]),
    ]


@pytest.mark.parametrize(
    ("row", "grade", "cause"),
    [
        ("2025-03-01,3,3,1-0", "error", "3 is paired with themselves"),
        ("2025-03-01,3,4,3-0", "error", "“3-0” is not a result"),
        ("2025-03-01,3,4,01:00:00", "error", "Format the column as text"),
        ("2025-02-30,3,4,1-0", "error", "“2025-02-30” is not a date"),
        ("2025-03-01,3,,1-0", "error", "A player is missing"),
        ("2025-03", "error", "A player is missing"),
        ("2025-03-01,Aerts, An,4,1-0", "error", "more cells than the header"),
        ("2025-03-01,1.23E+11,4,1-0", "error", "rounded the id"),
        ("2025-03-01,3,4,*", "warning", "having no result: 1"),
        (",3,4,1-0", "warning", "without a date: 1"),
        ("Second round", "warning", "not a row of the table"),
        ("Total,,,1", "warning", "not a row of the table"),
    ],
)
def test_a_fault_is_told_with_its_line(row, grade, cause):
    [event] = read(f"{HEADER}2025-03-01,1,2,1-0\n{row}")
    [finding] = event.findings
    assert (finding.grade, finding.line) == (grade, 3)
    assert cause in str(finding)


def test_a_lone_1_among_draughts_results_is_not_guessed_at():
    [event] = read(HEADER + "2025-03-01,3,4,1\n2025-03-01,1,2,2-0")
    [finding] = event.findings
    assert finding.grade == "error"
    assert str(finding).startswith("Line 2: Among draughts results, “1” can be a win or a draw.")


def test_a_missing_column_is_named():
    with pytest.raises(Refusal, match="no column headed “black”"):
        read_results(b"date,white,opponent,result\n2025-03-01,1,2,1-0")


def test_a_bye_is_no_game():
    [event] = read(HEADER + "2025-03-01,1,2,1-0\n2025-03-01,BYE,3,0-1")
    assert (len(event.pairings), len(event.entrants), event.byes) == (1, 3, [Bye(2, None, 2)])


def test_a_table_that_is_wrong_throughout_is_refused_at_its_first_fault():
    with pytest.raises(Refusal, match="Line 3: “won” is not a result"):
        read(HEADER + "2025-03-01,1,2,1-0\n" + "2025-03-01,1,2,won\n" * 500)


def test_limits():
    text = HEADER + "2025-03-01,1,2,1-0\n2025-03-01,1,3,1-0"
    assert len(read(text, games=2, players=3)[0].pairings) == 2
    with pytest.raises(Refusal, match="limit of 1 games"):
        read(text, games=1)
    with pytest.raises(Refusal, match="limit of 2 players"):
        read(text, players=2)


def test_sheets_get_names_of_their_own():
    sheet = [["white", "black", "result"], [1, 2, "1-0"]]
    events = read_results(xlsx(sheet, sheet), "Club.xlsx")
    assert [event.name for event in events] == ["Club", "Club (Sheet2)"]


@pytest.mark.parametrize(
    "text",
    [
        "matchId,board,homePlayer,homeRating,result,awayPlayer,awayRating\n1,1,An,1900,0-1,Bo,1800",
        "Thuis;Speler thuis;Elo;Uitslag;Uit;Speler uit;Elo\nToren;An;1900;0-1;Loper;Bo;1800",
    ],
)
def test_a_leagues_boards_have_no_colours(text):
    [event] = read(text)
    [game] = event.pairings
    assert [entrant.name for entrant in event.entrants] == ["An", "Bo"]
    assert (game.white_score, game.white_rating, game.black_rating) == (0, 1900, 1800)
    assert not game.colours_known


def test_white_and_black_go_before_the_teams():
    [event] = read("Home,Away,White,Black,Result\nToren,Loper,An,Bo,1-0")
    assert (event.entrants[0].name, event.pairings[0].colours_known) == ("An", True)


def test_the_winner_may_stand_in_place_of_a_result():
    [event] = read("white,black,winner\nAn,Bo,an\nAn,Bo,Bo\nAn,Bo,draw\nAn,Bo,black\n1,2,2")
    assert [game.white_score for game in event.pairings] == [2, 0, 1, 0, 0]
