"""However a table's columns are shuffled, renamed and padded, naming them gives the same games."""

import csv
import io
from datetime import date

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from ratings.formats.columns.files import survey_table
from ratings.formats.columns.options import layout_from_text
from ratings.formats.members.reading import read_members
from ratings.formats.parsing.table_layout import TableLayout
from ratings.formats.results.reading import read_results

GAMES = {
    "date": ["2026-11-02", "13/11/2026", "2026-11-05"],
    "white": ["Arlen, Tove", "Ilse", "7"],
    "black": ["7", "Arlen, Tove", "Ilse"],
    "result": ["1", "0,5", "0-1"],
    "round": ["1", "2", "3"],
}
MEMBERS = {"id": ["tove", "omar"], "name": ["Arlen, Tove", "Omar"], "rating": ["1750", "1420"]}
# Also headings that we know, and that then stand above the wrong column.
HEADINGS = ["Wanneer", "A", "B", "Wie?", "Uitkomst", "white", "Black", "Result", "Date", "Elo"]
HEADINGS += ["Rating", "id", "Naam", "Score", "Opmerking, kort"]
PADDING = [["", "", ""], ["1-0", "0-1", "1-0"], ["1500", "1600", "1700"], ["Omar", "Pax", "x y"]]
SETTINGS = settings(derandomize=True, max_examples=60, deadline=None)


@st.composite
def arranged(draw, table):
    """A file, and its columns as `--columns` names them."""
    padding = draw(st.lists(st.sampled_from(PADDING), max_size=3))
    columns = draw(st.permutations([*table.items(), *((None, cells) for cells in padding)]))
    headings = draw(st.permutations(HEADINGS))[: len(columns)]
    way = draw(st.sampled_from(["headings", "numbers", "no header"]))
    rows = list(zip(*(cells for _, cells in columns), strict=False))
    titles = draw(st.sampled_from([[], [["Club ladder"], []]]))
    text = io.StringIO()
    writer = csv.writer(text, delimiter=draw(st.sampled_from(",;\t")))
    writer.writerows([*titles, *([] if way == "no header" else [headings]), *rows])
    named = [
        f"{role}={headings[at] if way == 'headings' else at + 1}"
        for at, (role, _) in enumerate(columns)
        if role
    ]
    return text.getvalue().encode(), ",".join(named)


def only(purpose, columns):
    return TableLayout(columns=layout_from_text(purpose, columns=columns).columns, complete=True)


@pytest.mark.slow
@SETTINGS
@given(arranged(GAMES))
def test_the_same_games(arrangement):
    data, columns = arrangement
    layout = only("results", columns)
    on_the_page = survey_table(data, "results", layout).layout
    for each in (layout, TableLayout.from_json(on_the_page.to_json())):
        [event] = read_results(data, layout=each)
        who = [entrant.label for entrant in event.entrants]
        assert [
            (g.day, g.round, who[g.white], who[g.black], g.white_score) for g in event.pairings
        ] == [
            (date(2026, 11, 2), 1, "Arlen, Tove", "7", 2),
            (date(2026, 11, 13), 2, "Ilse", "Arlen, Tove", 1),
            (date(2026, 11, 5), 3, "7", "Ilse", 0),
        ]
        assert event.errors == []


@SETTINGS
@given(arranged(MEMBERS))
def test_the_same_members(arrangement):
    data, columns = arrangement
    members, _ = read_members(data, layout=only("members", columns))
    assert [(each.member_id, each.name, each.rating) for each in members] == [
        ("tove", "Arlen, Tove", 1750),
        ("omar", "Omar", 1420),
    ]
