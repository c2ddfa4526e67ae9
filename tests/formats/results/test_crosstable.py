import pytest

from ratings.formats.results.reading import read_results
from ratings.words import Refusal
from tests.formats.reports import (
    ANNA,
    BRAM,
    CLEO,
    CROSSTABLE,
    DIRK,
    FOUR_GAMES,
    errors,
    games,
    read_one,
)


def table(header, *cells, keys=(1, 2, 3, 4)):
    rows = zip(keys, (ANNA, BRAM, DIRK, CLEO), cells, strict=True)
    return "\n".join([header, *(f"{key};{name};{row}" for key, name, row in rows)])


def test_opponents_are_found_by_row_when_tied_ranks_are_blank():
    event = read_one(CROSSTABLE)
    first = event.entrants[0]
    assert (event.name, games(event), event.findings) == ("Spring Open", FOUR_GAMES, [])
    assert (first.title, first.rating, first.federation) == ("FM", 2010, "BEL")


@pytest.mark.parametrize(
    "text",
    [
        CROSSTABLE.replace(";", "\t").upper(),
        CROSSTABLE.replace("Name", "Jugador").replace(".Rd", ".Ronda").replace("b½", "z0,5"),
        CROSSTABLE.replace("\n3;", "\n\nRk.;;Name;Rtg;FED;1.Rd;2.Rd;Pts.\n3;") + "From a site\n",
        table("Pl;Name;R1;R2", "4w2;2b1", "3b2;1w1", "2w0;4b2", "1b0;3w0"),
        table("Pl;Name;R1;R2", "2/4w;1/2b", "2/3b;1/1w", "0/2w;2/4b", "0/1b;0/3w"),
        table("Pl;Nom;R 1;R 2", "+ 4w;= 2b", "+ 3b;= 1w", "- 2w;+ 4b", "- 1b;- 3w"),
        table("No;Name;1;2", "3w1;2b½", "4b1;1w½", "2w0;3b1", "1b0;4w0", keys=(1, 2, 4, 3)),
    ],
    ids=["tabs", "translated", "pages", "draughts", "fmjd report", "signs", "by start number"],
)
def test_other_layouts_give_the_same_games(text):
    event = read_one(text)
    assert {(g[0], g[1].title(), g[2].title(), *g[3:]) for g in games(event)} == FOUR_GAMES
    assert event.findings == []


def test_the_french_b_is_white_where_n_is_black():
    text = table("Pl;Nom;R 1;R 2", "+ 4B;= 2N", "+ 3N;= 1B", "- 2B;+ 4N", "- 1N;- 3B")
    assert games(read_one(text)) == FOUR_GAMES


def test_swiss_perfect_letters_are_results_and_not_colours():
    event = read_one(table("No;Name;1;2", "2:W;0:=", "1:L;:", "4:-;4:D", "3:+;3:D"))
    assert games(event) == {
        (1, ANNA, BRAM, 2, 0, True),
        (1, DIRK, CLEO, 0, 2, False),
        (2, DIRK, CLEO, 1, 1, True),
    }
    assert not any(game.colours_known for game in event.pairings)
    assert [(bye.entrant, bye.score) for bye in event.byes] == [(0, 1)]


def test_a_square_table_has_a_column_for_each_opponent():
    event = read_one(table("No;Name;1;2;3;4", "x;1 ½;;+", "0 ½;x;;", ";;x;0,5", "-;;0,5;x"))
    assert games(event) == {
        (None, ANNA, BRAM, 2, 0, True),
        (None, ANNA, BRAM, 1, 1, True),
        (None, ANNA, CLEO, 2, 0, False),
        (None, DIRK, CLEO, 1, 1, True),
    }
    assert (event.system, event.findings) == ("round_robin", [])


def test_a_fault_in_a_square_table_names_no_round():
    (error,) = errors(read_one(table("No;Name;1;2;3;4", "x;1;;", "½;x;;", ";;x;", ";;;x")))
    assert error.startswith(f"Line 2: {ANNA}: This result and that of {BRAM}")
    assert "round" not in error


@pytest.mark.parametrize(("cell", "cause"), [("4w2", "“4w2” is not a result"), ("4w?", "“4w?”")])
def test_one_wrong_cell_is_one_error(cell, cause):
    (error,) = errors(read_one(CROSSTABLE.replace("4w1", cell)))
    assert error.startswith(f"Line 3: {ANNA}, round 1: {cause}")


def test_a_table_that_is_cut_off_is_refused():
    with pytest.raises(Refusal, match=r"Line 3: .* lists 3 players.* Download the full list"):
        read_one(CROSSTABLE[: CROSSTABLE.index("\n4;")])


def test_rounds_are_found_by_their_headings_in_any_order():
    text = table("No;Name;R2;TB1;R1", "2b½;3;4w1", "1w½;2;3b1", "4b1;1;2w0", "3w0;0;1b0")
    assert games(read_one(text)) == FOUR_GAMES


def test_a_table_for_each_group_is_an_event_for_each():
    second = "Group B\nRk.;;Name;1;2\n1;;Evers, Eva;x;1\n2;;Fabre, Finn;0;x\n"
    first, other = read_results((CROSSTABLE + "\n" + second).encode())
    assert games(first) == FOUR_GAMES
    assert (other.name, games(other)) == (
        "Group B",
        {(None, "Evers, Eva", "Fabre, Finn", 2, 0, True)},
    )
