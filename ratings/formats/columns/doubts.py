"""Try a layout on a file's sheets as the readers would, and say what is wrong with it."""

from collections.abc import Sequence
from contextlib import suppress
from typing import NamedTuple

from ratings.formats.columns.kinds import KINDS, kinds_for, role_label
from ratings.formats.members.finding import find_players_tables
from ratings.formats.parsing.grid import Grid, GridRow
from ratings.formats.parsing.header_row import guess_header, width_of
from ratings.formats.parsing.headings import heading_key
from ratings.formats.parsing.named_columns import (
    chosen_grids,
    named_places,
    place_of,
    possible_headers,
    with_named,
)
from ratings.formats.parsing.table import HeadedGrid, find_table, locate_columns
from ratings.formats.parsing.table_layout import ColumnsNeeded, TableLayout
from ratings.formats.results.tables.reading import find_results_table, refuse_unknown_results
from ratings.words import Message, say

NOT_RECOGNISED = say("The columns of this table were not recognised. Say what each one holds.")


class Opened(NamedTuple):
    grid: Grid
    header: GridRow
    table: HeadedGrid | None
    """None if its columns are not settled."""
    doubt: ColumnsNeeded | None


def open_table(
    grids: Sequence[Grid], tables: Sequence[Grid], purpose: str, layout: TableLayout
) -> Opened:
    """Open the first sheet with a doubt, else the first that reads, else the longest table."""
    try:
        chosen = [grid for grid in chosen_grids(grids, layout) if grid.top] or list(tables)
    except ColumnsNeeded as doubt:
        return Opened(tables[0], _header(tables[0], layout), None, doubt)
    opened = []
    for grid in chosen:
        if each := _open(grid, purpose, layout):
            if each.doubt or layout.roles or purpose != "results":
                return each
            opened.append(each)
    if opened:
        return opened[0]
    grid = max(chosen, key=lambda each: (each in tables, len(each.top)))
    header = _header(grid, layout)
    try:
        cause = _why_not_found(grid, header, purpose, layout)
    except ColumnsNeeded as doubt:
        return Opened(grid, header, None, doubt)
    return Opened(grid, header, None, ColumnsNeeded(cause))


def _open(grid: Grid, purpose: str, layout: TableLayout) -> Opened | None:
    table = None
    try:
        if purpose == "results":
            if table := find_results_table(grid, layout):
                refuse_unknown_results(table, but_a_slip=True)
        elif purpose == "members":
            table = find_players_tables([grid], layout, ids_optional=True)[0]
        else:
            kind = KINDS[purpose]
            table = find_table(grid, kind.headings, kind.suffices, layout)
        kinds_for(purpose, layout)
    except ColumnsNeeded as doubt:
        if table:
            return Opened(grid, table.header, table, doubt)
        if not (doubt.doubtful or doubt.kind):
            return None
        headers = (row for row in grid.top if row.line == doubt.line)
        return Opened(grid, next(headers, None) or _header(grid, layout), None, doubt)
    return Opened(grid, table.header, table, None) if table else None


def _header(grid: Grid, layout: TableLayout) -> GridRow:
    if layout.header is not None or layout.roles:
        for row in possible_headers(grid, layout):
            with suppress(ColumnsNeeded):
                if layout.header is not None or named_places(grid, row, layout) is not None:
                    return row
    return guess_header(grid) or GridRow(0, [])


def _why_not_found(grid: Grid, header: GridRow, purpose: str, layout: TableLayout) -> Message:
    kinds = kinds_for(purpose, layout)
    if layout.header not in (None, header.line):
        return say(
            "Line {number} cannot be the header: it is empty, or too far down.",
            number=layout.header,
        )
    for _, column in layout.columns:
        if column and place_of(column, header, width_of(grid)) is None:
            if isinstance(column, int):
                return say("This table has no column {number}.", number=column)
            return say("No column is headed “{heading}”.", heading=column[:40])
    if not layout.roles and not layout.complete:
        return NOT_RECOGNISED
    keys = list(map(heading_key, header.cells))
    named = named_places(grid, header, layout) or {}
    missing = min(
        (
            k.missing(with_named(locate_columns(keys, k.headings), named, layout).keys())
            for k in kinds
        ),
        key=len,
    )
    role = missing[0] if missing else "id" if purpose == "members" else ""
    return (
        say("Say which column holds this: {role}.", role=role_label(role))
        if role
        else NOT_RECOGNISED
    )
