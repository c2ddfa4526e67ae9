import pytest

from ratings.formats.limits import Limits
from ratings.formats.parsing.grid import text_grid
from ratings.formats.parsing.table_layout import TableLayout
from ratings.formats.results.tables.placings import read_placings_table
from ratings.words import Refusal
from tests.formats.tables import THREE_PLACINGS


def read(text, **limits):
    [event] = read_placings_table(text_grid(text), "Catan.csv", Limits(**limits))
    return event


def test_a_game_is_every_pair_of_its_players():
    assert [
        (p.white, p.black, p.white_score, p.black_score, p.white_place, p.black_place)
        for p in read(THREE_PLACINGS).pairings
    ] == [(0, 1, 0, 2, 2, 1), (0, 2, 1, 1, 2, 2), (1, 2, 2, 0, 1, 2)]


@pytest.mark.parametrize("heading", ["Tafel", "Table no."])
def test_two_tables_of_one_board_game_are_two_games(heading):
    rows = "Catan;1;An;1\nCatan;1;Bo;2\nCatan;2;Cas;1\nCatan;2;Dirk;2"
    event = read(f"Spel;{heading};Speler;Plaats\n{rows}")
    assert [(p.table, p.white, p.black) for p in event.pairings] == [(1, 0, 1), (2, 2, 3)]


def test_game_numbers_may_start_again_each_day():
    event = read(THREE_PLACINGS + "2025-03-08;1;An;1\n2025-03-08;1;Bo;2")
    assert [pairing.table for pairing in event.pairings] == [1, 1, 1, 2]
    assert event.findings == []


@pytest.mark.parametrize(
    ("row", "cause"),
    [
        ("2025-03-01;1;an;4", "an is in game “1” twice"),
        ("2025-03-01;2;Cis;1", "only one player"),
        ("2025-03-01;1;Cis;0", "“0” is not a place"),
        ("2025-03-01;;Cis;1", "The game is missing"),
    ],
)
def test_a_fault_is_told_with_its_line(row, cause):
    [finding] = read(f"{THREE_PLACINGS}{row}\n2025-03-08;1;An;1\n2025-03-08;1;Bo;2").findings
    assert (finding.grade, finding.line) == ("error", 5)
    assert cause in str(finding)


def places(event):
    return [(pair.white_place, pair.black_place) for pair in event.pairings]


def test_a_tie_may_be_written_as_its_average_place():
    event = read("game_id,player,total_points,place\n1,Tove,91,1.0\n1,Omar,80,2.5\n1,Ilse,80,2.5")
    assert (places(event), event.findings) == ([(1, 2), (1, 2), (2, 2)], [])
    with pytest.raises(Refusal, match=r"“2.5” is the place of a tie, but nobody shares it"):
        read("game,player,place\n1,Tove,1\n1,Omar,2.5")


@pytest.mark.parametrize(
    ("wins", "expected", "note"),
    [("", [(1, 2), (1, 2), (2, 2)], "highest"), ("lowest", [(3, 1), (3, 1), (1, 1)], "lowest")],
)
def test_scores_give_the_places(wins, expected, note):
    grid = text_grid("game,player,score\n1,Tove,100\n1,Omar,71\n1,Ilse,71")
    [event] = read_placings_table(grid, layout=TableLayout(wins=wins))
    [finding] = event.findings
    assert (places(event), finding.grade) == (expected, "note")
    assert f"the {note} score wins" in str(finding)


def test_a_score_that_may_have_thousands_is_not_guessed_at():
    assert places(read("game;player;score\n1;Tove;1.050\n1;Omar;2.000")) == [(2, 1)]
    with pytest.raises(Refusal, match=r"“1.050” may have decimals or thousands"):
        read("game;player;score\n1;Tove;1.050\n1;Omar;980")
