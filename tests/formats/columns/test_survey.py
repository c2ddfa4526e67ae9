from datetime import date

import pytest

from ratings.formats.columns.files import first_rows, survey_table
from ratings.formats.columns.remembering import recalled, table_signature, to_remember
from ratings.formats.parsing.table_layout import TableLayout
from ratings.formats.results.reading import read_results
from tests.formats.reports import pgn_game, swar, trf
from tests.formats.workbooks import xlsx


@pytest.mark.parametrize(
    ("text", "kind", "header", "roles"),
    [
        ("2026-11-02,tove,omar,1\n2026-11-03,ilse,tove,.5", "games", 0, "date white black result"),
        (
            "2026-11-02,3,101,102,1-0\n2026-11-02,3,103,104,0-1",
            "games",
            0,
            "date - white black result",
        ),
        ("Ladder\nWie;Tegen;Hoe\nTove;Omar;W\nOmar;Tove;V", "games", 2, "white black result"),
        ("Datum;Wit;Zwart;Uitslag\n1/2/26;Tove;Omar;1-0", "games", 1, "date white black result"),
        ("2026-11-02,1,Tove,1\n2026-11-02,1,Omar,2", "placings", 0, "date game player place"),
        ("Tove,Omar,Ilse,Omar\nPax,Ilse,Tove,Tove", "winners", 0, "player player player winner"),
        (
            "Player 1,Player 2,Player 3,Winner\nAn,Bo,Cy,Bo",
            "winners",
            1,
            "player player player winner",
        ),
        ("tove,Tove Arlen,1500,true\nomar,Omar Brisk,1500,true", "members", 0, "id name rating -"),
        ("Code FSE,Nom,Prénom,Localité\n901,Arlen,Tove,Dorp", "members", 1, "id name first_name -"),
    ],
)
def test_our_guesses(text, kind, header, roles):
    survey = survey_table(text.encode(), "members" if kind == "members" else "results")
    assert (survey.layout.kind, survey.layout.header) == (kind, header)
    assert [role or "-" for role in survey.roles] == roles.split()


@pytest.mark.parametrize(
    "text", [trf(), pgn_game(), swar(), "", "Dear officer,", "<html>a,b\nc,d", "a,b\0"], ids=len
)
def test_what_is_no_table_has_no_survey_and_no_signature(text):
    assert survey_table(text.encode(), "results") is None
    assert table_signature(text.encode(), "results") == ""


def test_an_old_belgian_report_is_no_table():
    text = "Tournoi: Cup, A\n N° Nom                       Matr. Clb Nat  ELO  150927\n  1 Dam, Bea"
    assert survey_table(text.encode("cp1252"), "results") is None


def test_the_first_rows_are_read_in_the_order_of_the_whole_column():
    rows = ["1/2/26,A,B,1-0F", "1/2/26,C,C,1-0", *["1/3/26,A,B,½"] * 60, "1/31/26,A,B,0-1"]
    data = "\n".join(["date,white,black,result", *rows]).encode()
    first = first_rows(data, survey_table(data, "results").layout)
    line, (day, *others) = first.rows[0]
    assert (line, day, list(map(str, others))) == (
        2,
        date(2026, 1, 2),
        ["A", "B", "1-0, by forfeit"],
    )
    assert [str(each)[:19] for each in first.problems] == ["Line 3: C is paired"]
    assert len(first.rows) == 5


def test_the_first_rows_of_a_long_table_of_few_games():
    rows = (f"{game},P{seat},{seat}" for game in range(1, 9) for seat in range(1, 17))
    data = "\n".join(["game,player,place", *rows]).encode()
    first = first_rows(data, survey_table(data, "results").layout)
    assert ([line for line, _ in first.rows], first.problems) == ([2, 18], [])


def signature(text):
    return table_signature(text.encode(), "results")


def test_next_weeks_file_has_the_same_signature():
    assert signature("Wie;Tegen;Hoe\nTove;Omar;1-0") == signature("Week 2\nwie,tegen,hoe\nA,B,0-1")
    assert signature("Wie;Tegen;Hoe\nTove;Omar;1-0") == signature("Tegen;Wie;Hoe\nTove;Omar;1-0")
    assert signature("Wie;Elo;Tegen;Elo\nA;9;B;8") != signature("Tegen;Elo;Wie;Elo\nA;9;B;8")
    ladder = signature("2026-11-02,tove,omar,1\n2026-11-03,ilse,tove,W")
    assert ladder == signature("9/11/26,Pax Dunmore,Bo,remise")
    assert ladder == signature("2026-11-09,Al,Bo,win\n2026-11-09,Bo,Al,loss")
    assert ladder != signature("tove,omar,1,2026-11-02")
    assert ladder != signature("2026-11-02,1,tove,1")


def test_a_remembered_layout_reads_a_file_with_another_title_sheet_and_encoding():
    this_week = xlsx([["Wie", "Tegen", "Hoe"], ["Tove", "Omar", "1-0"]])
    answer = survey_table(this_week, "results", TableLayout(encoding="windows-1250")).layout
    next_week = "Week 2\n\nWie;Tegen;Hoe\nZoë;Omar;0-1".encode()
    [event] = read_results(next_week, layout=recalled(next_week, to_remember(this_week, answer)))
    assert ([each.name for each in event.entrants], event.findings) == (["Zoë", "Omar"], [])
