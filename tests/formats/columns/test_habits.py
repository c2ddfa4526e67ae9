"""Tables as organisers lay them out."""

import pytest

from ratings.formats.columns.options import guessed_columns, layout_from_text
from ratings.formats.parsing.cells import read_rating
from ratings.formats.parsing.table_layout import ColumnsNeeded
from ratings.formats.results.reading import read_results
from ratings.words import Refusal


def read(text, **choices):
    layout = layout_from_text("results", **choices)
    return read_results(text.encode(), "own.csv", layout=layout)[0]


def asked(text, **choices):
    with pytest.raises(ColumnsNeeded) as question:
        read(text, **choices)
    return question.value


def as_guessed(text):
    return read(text, columns=guessed_columns(asked(text).survey))


def scores(event):
    assert not event.errors
    return [(game.white_score, game.black_score, game.played) for game in event.pairings]


@pytest.mark.parametrize(
    ("header", "columns"),
    [
        ("Voornaam wit;Naam wit;Voornaam zwart;Naam zwart;Uitslag", ""),
        ("White first name;White last name;Black first name;Black last name;Result", ""),
        ("Ad;Soyad;Ad 2;Soyad 2;Skor", "white_first_name=1,white=2,black_first_name=3,black=4"),
    ],
)
def test_first_names_keep_relatives_apart(header, columns):
    text = f"{header}\nJan;Bos;An;Cool;1-0\nEls;Bos;;bye;1-0\nEls;Bos;Jan;Bos;0-1"
    event = read(text, columns=columns and f"{columns},result=5")
    assert [each.name for each in event.entrants] == ["Bos, Jan", "Cool, An", "Bos, Els"]


@pytest.mark.parametrize(
    ("cells", "expected"),
    [
        (["1;-;0", "0;-;0", "½;-;½"], [(2, 0, True), (0, 0, False), (1, 1, True)]),
        (["1;0;", "0;0;", "0;1;"], [(2, 0, True), (0, 0, False), (0, 2, True)]),
        (["1;1;", "2;0;", "0;2;"], [(1, 1, True), (2, 0, True), (0, 2, True)]),
        # The second column is the round.
        (["1;1;", "0;1;", "1;1;"], [(2, 0, True), (0, 2, True), (2, 0, True)]),
        (["1;1;", "1;1;", "1;1;"], [(2, 0, True)] * 3),
    ],
)
def test_a_result_may_run_on_under_empty_headings(cells, expected):
    rows = [f"{pair};{cell}" for pair, cell in zip(("An;Bo", "Cy;Di", "Ed;Fa"), cells, strict=True)]
    assert scores(read("\n".join(["Wit;Zwart;Uitslag;;", *rows]))) == expected


@pytest.mark.parametrize(
    ("days", "expected"),
    [
        ([3, None, 10, None, 17], [3, 3, 10, 10, 17]),
        ([3, None, None, 10], [3, 3, 3, 10]),
        ([3, None, 10], [3, None, 10]),
        ([3, 3, None, 10, None], [3, 3, None, 10, None]),
        ([None, 3, None, 10, None], [None, 3, None, 10, None]),
    ],
)
def test_a_date_that_is_written_once_for_each_evening_holds_below_it(days, expected):
    rows = [f"{f'2026-11-{day:02}' if day else ''},A{n},B{n},1-0" for n, day in enumerate(days)]
    event = read("\n".join(["date,white,black,result", *rows]))
    assert [game.day and game.day.day for game in event.pairings] == expected
    assert "Rows without a date" in str(event.findings[0])


@pytest.mark.parametrize(
    ("heading", "won", "drawn"),
    [("Draw?", "", "yes"), ("Remise", "0", "1"), ("Result", "1-0", "½-½"), ("Result", "1", "0.5")],
)
def test_a_draw_between_a_winner_and_a_loser_is_a_draw(heading, won, drawn):
    text = f"Date,Winner,Loser,{heading}\n2026-11-03,An,Bo,{won}\n2026-11-03,Cy,Di,{drawn}"
    for event in (as_guessed(text), read(text, columns="winner=2,loser=3")):
        assert scores(event) == [(2, 0, True), (1, 1, True)]
    assert scores(read(text, columns="winner=2,loser=3,draw=0")) == [(2, 0, True)] * 2


def test_a_mark_that_may_not_be_a_draw_is_refused():
    with pytest.raises(Refusal, match="Line 2: “later” does not say"):
        read("Winner,Loser,Draw\nAn,Bo,later", columns="winner=1,loser=2")


def test_games_from_both_sides_count_once_and_have_no_colours():
    rows = ["An,Bo,1", "Bo,An,0", "An,Bo,1", "Bo,An,0", "Cy,An,0.5", "An,Cy,0.5"]
    text = "\n".join(["Date,Player,Opponent,Result", *(f"2026-11-03,{row}" for row in rows)])
    event = as_guessed(text)
    assert scores(event) == [(2, 0, True), (2, 0, True), (1, 1, True)]
    assert not any(game.colours_known for game in event.pairings)
    assert "count once: 3" in " ".join(map(str, event.findings))
    assert len(read(text.replace("Player,Opponent", "White,Black")).pairings) == 6


def test_sets_are_not_taken_for_draughts():
    event = read("white,black,result\nAn,Bo,2-1\nCy,Bo,2-0", results="2-1=1-0")
    assert (scores(event), event.category) == ([(2, 0, True)] * 2, "")


@pytest.mark.parametrize(
    ("text", "guess"),
    [
        (
            "Date,Course,Player,Strokes\n2026-11-03,Oak,An,72\n2026-11-03,Oak,Bo,80",
            "date=1,game=2,player=3,score=4",
        ),
        (
            "Date,Player 1,Score 1,Player 2,Score 2\n2026-11-03,An,412,Bo,388",
            "date=1,player=2,score=3,player=4,score=5",
        ),
    ],
)
def test_tables_of_scores_are_guessed_as_such(text, guess):
    question = asked(text)
    assert guessed_columns(question.survey) == guess
    assert "list of players" not in str(question)


def test_columns_that_cannot_be_are_refused_for_that_and_not_guessed_again():
    text = "Dag;Een;Twee;Hoe\n2026-11-03;An;Bo;1-0"
    assert "column of their own" in str(asked(text, columns="white=2,black=2,result=4"))
    guess = guessed_columns(asked(text, columns="white=2-3").survey)
    assert guess == "date=1,white=2,black=3,result=4"


def test_a_dutch_forfeit_and_a_german_rating_are_read():
    assert scores(read("wit;zwart;uitslag\nAn;Bo;1-0 regl.\nAn;Cy;1-0"))[0] == (2, 0, False)
    assert [read_rating(text) for text in ("1700-45", "812 - 3")] == [1700, 812]
    with pytest.raises(Refusal):
        read_rating("1500-1700")


def test_a_first_name_is_not_added_to_a_name_that_has_it():
    event = read("White,Black,Result,White first name,Black first name\nAn Aerts,Jan,1-0,An,Jan")
    assert [entrant.name for entrant in event.entrants] == ["An Aerts", "Jan, Jan"]
