from datetime import date

import pytest

from ratings.formats.adjustments_table import read_adjustments
from ratings.formats.columns.options import layout_from_text
from ratings.formats.parsing.table_layout import ColumnsNeeded, TableLayout
from ratings.formats.results.reading import read_results
from ratings.words import Refusal
from tests.formats.reports import trf
from tests.formats.workbooks import xlsx

BY_NUMBER = "date=1,white=2,black=3,result=4"
LADDER = "2026-11-02,tove,omar,1\n2026-11-03,ilse,tove,.5\n2026-11-05,omar,ilse,0\n"
LADDER_GAMES = [("tove", "omar", 2), ("ilse", "tove", 1), ("omar", "ilse", 0)]


def read(data, **choices):
    data = data.encode() if isinstance(data, str) else data
    return read_results(data, "Ladder.csv", layout=layout_from_text("results", **choices))


def games(event):
    who = [entrant.label for entrant in event.entrants]
    return [(who[game.white], who[game.black], game.white_score) for game in event.pairings]


def told(event):
    return " ".join(map(str, event.findings))


@pytest.mark.parametrize("above", ["", "Wanneer,A,B,Hoe\n", "Ladder\n\nWanneer,A,B,Hoe\n"])
def test_with_numbers_a_first_row_is_data_if_it_reads_as_data(above):
    [event] = read(above + LADDER, columns=BY_NUMBER)
    assert (games(event), event.findings) == (LADDER_GAMES, [])


@pytest.mark.parametrize("row", ["2026-11-32,tove,pax,1", "2026-11-01,White,Black,3-0"])
def test_a_faulty_first_row_is_not_dropped_as_a_header(row):
    [event] = read(f"{row}\n{LADDER}", columns=BY_NUMBER)
    assert [error.line for error in event.errors] == [1]


def test_the_header_can_be_chosen():
    [event] = read("2026,1,2,3\n" + LADDER, columns=BY_NUMBER, header="1")
    assert games(event) == LADDER_GAMES
    [event] = read("White,Black,W", columns="white=1,black=2,result=3", header="0", results="W=1")
    assert games(event) == [("White", "Black", 2)]


def test_other_columns_still_go_by_their_headings_unless_switched_off():
    text = "Ronde;Thuisspeler;Tegen;Uitslag\n3;Tove;Omar;1-0"
    assert read(text, columns="white=thuisspeler,black=3")[0].pairings[0].round == 3
    assert read(text, columns="white=2,black=3,round=0")[0].pairings[0].round is None


def test_a_column_that_is_named_against_its_heading_gets_a_warning():
    [event] = read("date,black,white,result\n" + LADDER, columns=BY_NUMBER)
    assert "The column “black” is read as the other colour" in told(event)


@pytest.mark.parametrize(
    ("choices", "cause"),
    [
        ({"columns": "white=2,black=3,result=9"}, "no column 9"),
        ({"columns": "white=Wit,black=3,result=4"}, "No column is headed “Wit”"),
        ({"columns": "white=2,black=3"}, "Say which column holds this: Result"),
        ({"columns": "white=2,white=3,result=4"}, "Only one column can hold this: White"),
        ({"columns": "white=2,black=3,place=4"}, "no column for “place”"),
        ({"columns": BY_NUMBER, "header": "7"}, "Line 7 cannot be the header"),
    ],
)
def test_columns_that_do_not_fit_are_asked_for_again(choices, cause):
    with pytest.raises(ColumnsNeeded, match=cause) as question:
        read(LADDER, **choices)
    assert question.value.survey.first_row == ["2026-11-02", "tove", "omar", "1"]


@pytest.mark.parametrize(
    ("order", "day"),
    [("dmy", date(2003, 2, 1)), ("mdy", date(2003, 1, 2)), ("ymd", date(2001, 2, 3))],
)
def test_the_order_of_a_date_can_be_given(order, day):
    [event] = read("date,white,black,result\n01/02/03,A,B,1-0", date_order=order)
    assert (event.start, event.findings) == (day, [])


def test_a_date_against_the_given_order_is_an_error():
    with pytest.raises(Refusal, match=r"Line 2: .* not a date in the order"):
        read("date,white,black,result\n31/01/26,A,B,1-0", date_order="mdy")


@pytest.mark.parametrize(
    ("results", "unknown", "meanings", "scores"),
    [
        (("W", "remise", "v"), ["W", "v"], "w=white,V=0-1", [2, 1, 0]),
        (("2", "1", "0"), ["2", "1", "0"], "2=1-0,1=draw,0=0-1", [2, 1, 0]),
        (("1", "X", "2"), ["1", "X", "2"], "1=1-0,X=draw,2=0-1", [2, 1, 0]),
        (("12-0", "6-4", "0-12"), ["12-0", "6-4", "0-12"], "12-0=2-0,6-4=1-1,0-12=0-2", [2, 1, 0]),
        (("1-0", "0-1", "uitgesteld"), ["uitgesteld"], "uitgesteld=skip", [2, 0]),
    ],
)
def test_unknown_results_are_asked_about(results, unknown, meanings, scores):
    text = "white,black,result\n" + "".join(f"A{n},B{n},{r}\n" for n, r in enumerate(results))
    with pytest.raises(ColumnsNeeded) as question:
        read(text)
    assert question.value.survey.unknown_results == unknown
    [event] = read(text, results=meanings)
    assert ([game.white_score for game in event.pairings], event.errors) == (scores, [])


def test_a_1_is_not_guessed_at_once_2_has_a_meaning():
    with pytest.raises(ColumnsNeeded, match="Line 3: This table has the result “2”, so say what"):
        read("white,black,result\nA,B,2\nB,C,1", results="2=1-0")


def test_delft_scoring_is_named():
    with pytest.raises(ColumnsNeeded, match=r"“6-4” is not a result. It looks like Delft scoring"):
        read("white,black,result\nA,B,6-4\nB,C,12-0")


@pytest.mark.parametrize(("wins", "scores"), [("highest", [2, 1, 0]), ("lowest", [0, 1, 2])])
def test_two_players_with_points(wins, scores):
    text = "A,412,B,388\nB,0,C,0\nC,-5,A,2"
    [event] = read(text, columns="home=1,home_score=2,away=3,away_score=4", wins=wins)
    assert [(g.white_score, g.colours_known) for g in event.pairings] == [
        (s, False) for s in scores
    ]


def test_named_columns_hold_for_the_sheets_that_are_alike():
    months = [[["A", "B", "Hoe"], [name, "Omar", "1-0"]] for name in ("Tove", "Ilse")]
    data = xlsx([["Read me"]], *months, [["Wie", "Wat", "Stand"], ["Tove", "Pax", 1]])
    events = read(data, columns="white=1,black=2,result=3")
    assert list(map(games, events)) == [[("Tove", "Omar", 2)], [("Ilse", "Omar", 2)]]
    assert "“Sheet4” was not read" in told(events[0])
    [event] = read(data, columns="white=1,black=2,result=3", sheet="sheet3")
    assert games(event) == [("Ilse", "Omar", 2)]
    with pytest.raises(ColumnsNeeded, match="There is no sheet “May”"):
        read(data, sheet="May")


def test_only_the_encoding_holds_for_a_file_that_is_no_table():
    data = trf().replace("Anna", "Zoë ").encode("cp850")
    [event] = read(data, columns=BY_NUMBER, encoding="cp850")
    assert event.entrants[0].name == "Aerts, Zoë"


def test_adjustments():
    layout = layout_from_text("adjustments", columns="id=1,rating=3,reason=4")
    [row], findings = read_adjustments(b"7;1500;1800;FIDE rating", layout=layout)
    assert (row.member_id, row.rating, row.reason, findings) == ("7", 1800, "FIDE rating", [])
    with pytest.raises(ColumnsNeeded, match="“rating”, “New rating”"):
        read_adjustments(b"id;rating;New rating;reason\n7;1500;1800;FIDE rating")


def test_a_layout_is_plain_json():
    layout = layout_from_text("results", columns="players=2-3,winner=Won, at last", header="none")
    stored = {"columns": [["player", 2], ["player", 3], ["winner", "Won, at last"]], "header": 0}
    assert (layout.to_json(), TableLayout.from_json(stored)) == (stored, layout)
    assert (TableLayout().to_json(), bool(TableLayout.from_json(None))) == ({}, False)
