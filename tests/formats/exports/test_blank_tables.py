import pytest

from ratings.formats.exports.blank_tables import BLANK_TABLES, blank_csv, blank_xlsx
from ratings.formats.parsing import headings
from ratings.formats.parsing.grid import read_grids
from ratings.formats.parsing.table import find_table


@pytest.mark.parametrize("make", [blank_csv, blank_xlsx])
@pytest.mark.parametrize("kind", BLANK_TABLES)
def test_every_column_of_a_blank_table_is_read(kind, make):
    [grid] = read_grids(make(kind))
    table = find_table(grid, getattr(headings, kind.upper()), bool)
    assert sorted(table.columns.values()) == list(range(len(BLANK_TABLES[kind].split())))
