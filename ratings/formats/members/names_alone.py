"""A players table without ids, as a club keeps one. The import numbers its members."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace

from ratings.formats.findings import Finding, Grade
from ratings.formats.members.columns import has_names, unread_columns, why_no_players
from ratings.formats.members.row import MemberRow
from ratings.formats.parsing.grid import Grid
from ratings.formats.parsing.headings import PLAYERS
from ratings.formats.parsing.table import HeadedGrid, find_table
from ratings.formats.parsing.table_layout import ColumnsNeeded, TableLayout
from ratings.names.folding import fold
from ratings.names.likeness import same_name_keys
from ratings.words import say

NO_SEPARATOR = "\x1f"
_LIKE_AN_ID = re.compile(r"[A-Za-z]{0,4}[-/ ]?[0-9]{1,9}")


def tables_of_names(grids: Sequence[Grid], layout: TableLayout) -> list[HeadedGrid]:
    """Return the tables that have names. Refuse one whose ids may stand under another heading."""
    tables = [table for grid in grids if (table := _table_of(grid, layout))]
    if not tables:
        raise ColumnsNeeded(
            say("No column of names was found. Write the heading “Name” above the names.")
        )
    has_no_ids = layout.complete or ("id", 0) in layout.columns
    if not has_no_ids and any(_holds_ids(tables[0], at) for at in unread_columns(tables[0])):
        raise ColumnsNeeded(why_no_players(grids))
    return tables


def _table_of(grid: Grid, layout: TableLayout) -> HeadedGrid | None:
    table = find_table(grid, PLAYERS, has_names, layout)
    if table is None:
        return None
    if len(table.header.cells) == 1 and not any(
        re.search("[0-9@]", cell) for row in grid.top for cell in row.cells[1:]
    ):
        # In a single column, the comma of “Peeters, Jan” separates nothing.
        table.grid = replace(grid, separator=NO_SEPARATOR)
    table.lone_cells_are_rows = True
    return table


def _holds_ids(table: HeadedGrid, place: int) -> bool:
    rows = (row.cells for row in table.grid.top if row.line > table.header.line)
    cells = [row[place] for row in rows if place < len(row) and row[place]]
    return bool(cells) and len(set(cells)) == len(cells) and all(map(_LIKE_AN_ID.fullmatch, cells))


def name_errors(members: Sequence[MemberRow]) -> Iterator[Finding]:
    """Yield an error for each row that no name, or only another row's name, stands for."""
    lines: dict[str, int | None] = {}
    for member in members:
        keys = same_name_keys(fold(member.name))
        if not keys:
            yield Finding(Grade.ERROR, say("This row has no name."), member.line)
        elif taken := keys & lines.keys():
            cause = say(
                "“{name}” is also on line {other}. Remove one row, or tell the two apart by "
                "their names or by a column of ids.",
                name=member.name,
                other=lines[min(taken)],
            )
            yield Finding(Grade.ERROR, cause, member.line)
        lines |= dict.fromkeys(keys, member.line)
