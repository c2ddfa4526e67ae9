import pytest

from ratings.formats.columns.options import layout_from_text
from ratings.formats.limits import Limits
from ratings.formats.results.reading import read_results
from ratings.formats.results.summary import summarise
from ratings.words import Refusal

ONE_ROW_A_GAME = (
    "Date,Player 1,Player 2,Player 3,Player 4,Winning Player\n"
    "11/14/26,Tove,Omar,Ilse,Pax,Omar\n11/14/26,Pax,Ilse,Tove,,Tove\n"
)
THREE = "players=1-3,winner=4"


def read(text, columns, **choices):
    layout = layout_from_text("results", columns=columns, **choices)
    [event] = read_results(text.encode(), layout=layout)
    return event


def places(event):
    games = {}
    for pair in event.pairings:
        for entrant, place in ((pair.white, pair.white_place), (pair.black, pair.black_place)):
            games.setdefault(pair.table, {})[event.entrants[entrant].label] = place
    return list(games.values())


@pytest.mark.parametrize(
    "columns",
    [
        "date=1,players=2-5,winner=6",
        "player=2+3+4+5",
        "player1=Player 1,player2=3,player3=4,player4=5,winner=Winning Player",
    ],
)
def test_the_winner_is_first_and_the_others_tie(columns):
    event = read(ONE_ROW_A_GAME, columns)
    assert places(event) == [
        {"Tove": 2, "Omar": 1, "Ilse": 2, "Pax": 2},
        {"Pax": 2, "Ilse": 2, "Tove": 1},
    ]
    assert (str(event.start), event.findings) == ("2026-11-14", [])


def test_a_third_player_is_never_dropped():
    with pytest.raises(Refusal, match="not recognised"):
        read_results(ONE_ROW_A_GAME.encode())


@pytest.mark.parametrize(
    ("text", "columns", "wins", "expected"),
    [
        ("An;Bo;Cy;an & CY", THREE, "", (1, 3, 1)),
        ("An;Bo;Cy;Bo, Cy", THREE, "", (3, 1, 1)),
        ("An;Bo;Cy;tie", THREE, "", (1, 1, 1)),
        ("An;7;Bo;-2;Cy;7,0", "player=1+3+5,score=2+4+6", "", (1, 3, 1)),
        ("An;7;Bo;-2;Cy;7,5", "player=1+3+5,score=2+4+6", "lowest", (2, 1, 3)),
        ("An;7;Bo;2;Cy;7;Cy", "player=1+3+5,score=2+4+6,winner=7", "", (2, 3, 1)),
        ("Cy;An;Bo", "finishers=1-3", "", (2, 3, 1)),
        ("Bo;An;Cy", "winner=1,loser=2+3", "", (2, 1, 2)),
    ],
)
def test_ways_to_give_the_outcome(text, columns, wins, expected):
    event = read(text, columns, wins=wins, header="none")
    assert places(event) == [dict(zip(("An", "Bo", "Cy"), expected, strict=True))]


def test_a_winner_and_a_loser_make_an_ordinary_game():
    event = read("Winner,Loser\nTove,Omar", "winner=1,loser=2")
    [game] = summarise([event])["games"]
    assert (game["result"], event.has_placings, event.pairings[0].colours_known) == (
        "1-0",
        False,
        False,
    )


@pytest.mark.parametrize(
    ("row", "grade", "cause"),
    [
        ("An;Bo;Cy;Dirk", "error", "“Dirk” is not one of this game's players"),
        ("An;Bo;an;Bo", "error", "same player twice"),
        ("An;;;An", "error", "two players at least"),
        ("An;Bo;Cy;", "warning", "having no result: 1"),
    ],
)
def test_a_fault_is_told_with_its_line(row, grade, cause):
    [finding] = read(f"An;Bo;Cy;An\n{row}", THREE).findings
    assert (finding.grade, finding.line) == (grade, 2)
    assert cause in str(finding)


def test_pairs_count_toward_the_limit():
    layout = layout_from_text("results", columns=THREE)
    with pytest.raises(Refusal, match="limit of 5 games"):
        read_results(b"An;Bo;Cy;An\nAn;Bo;Cy;Bo", limits=Limits(games=5), layout=layout)
