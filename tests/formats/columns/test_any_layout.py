"""Whatever is said about whatever table, the answer is a reading or a refusal."""

import contextlib
import random

import pytest

from ratings.formats.adjustments_table import read_adjustments
from ratings.formats.clubs_table import read_clubs
from ratings.formats.columns.files import first_rows, survey_table
from ratings.formats.columns.kinds import KINDS, PURPOSES
from ratings.formats.columns.remembering import table_signature, to_remember
from ratings.formats.members.reading import read_members
from ratings.formats.parsing.table_layout import ColumnsNeeded, TableLayout
from ratings.formats.results.reading import read_results
from ratings.words import Refusal

CELLS = [
    *("", "", "-", "0", "1", "2", "2.5", "½", "1-0", "6-4", "W", "bye", "1500", "1.050", "1-2.3.4"),
    *("2026-11-02", "01/02/03", "Tove", "Omar", "Ilse", "Tove & Omar", "Total", "²", "٣", "{x}"),
    *("white", "black", "result", "id", "name", "Elo", "rating", "game", "player", "score", "Nr"),
]
READERS = {
    "results": read_results,
    "members": lambda data, layout: read_members(data, layout=layout, ids_optional=True),
    "adjustments": read_adjustments,
    "clubs": read_clubs,
}


def any_layout(chance, purpose):
    kind = KINDS[chance.choice(PURPOSES[purpose])]
    roles = [chance.choice(group) for group in kind.needs] + chance.choices(kind.roles, k=2)
    columns = [*range(1, 6), *range(7), "white", "Elo"]
    return TableLayout(
        kind=chance.choice(["", kind.name]),
        columns=tuple(
            (role, chance.choice(columns)) for role in roles[: chance.choice([0, 1, 3, 4, 9])]
        ),
        complete=chance.random() < 0.3,
        header=chance.choice([None, None, 0, 1, 9]),
        date_order=chance.choice(["", "mdy", "ymd"]),
        results=chance.choice([{}, {"W": "1-0", "2": "0-1"}]),
        wins=chance.choice(["", "highest", "lowest"]),
    )


def try_layouts(purpose, rounds):
    chance, asked = random.Random(1), 0
    for _ in range(rounds):
        rows = (
            chance.choices(CELLS, k=chance.choice([1, 5, 5, 5, 6]))
            for _ in range(chance.randint(1, 4))
        )
        data, layout = "\n".join(map(";".join, rows)).encode(), any_layout(chance, purpose)
        with contextlib.suppress(Refusal):
            try:
                READERS[purpose](data, layout=layout)
            except ColumnsNeeded as question:
                asked += bool(str(question.survey.doubt))
        if survey := survey_table(data, purpose, layout):
            assert {len(row.cells) for row in survey.rows} == {survey.width}
            assert set(survey.roles) <= {"", *KINDS[survey.layout.kind].roles}
            for each in (survey.layout, layout) if layout.kind else (survey.layout,):
                first = first_rows(data, each)
                assert all(len(values) == len(first.headings) for _, values in first.rows)
                assert all(map(str, first.problems))
            assert to_remember(data, survey.layout).columns == survey.layout.columns
            assert len(table_signature(data, purpose)) == 64
    return asked


@pytest.mark.parametrize("purpose", PURPOSES)
def test_any_layout_on_any_table(purpose):
    assert try_layouts(purpose, 150) > 10
