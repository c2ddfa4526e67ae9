"""Find the sheet, the header and the columns that the user has named."""

from collections import Counter
from collections.abc import Mapping, Sequence

from ratings.formats.parsing.grid import Grid, GridRow
from ratings.formats.parsing.header_row import guess_header, width_of
from ratings.formats.parsing.headings import heading_key
from ratings.formats.parsing.table_layout import Column, ColumnsNeeded, TableLayout
from ratings.words import first_few, say

REPEAT = "#"
"""The second column of a role that repeats is `player#2`."""
REPLACED_BY = {
    "result": {"white_score", "black_score", "winner"},
    "place": {"score"},
    "name": {"last_name"},
    "white": {"home"},
    "black": {"away"},
}
"""A role is not looked for by its heading when the user names one that does the same."""


def chosen_grids(grids: Sequence[Grid], layout: TableLayout) -> list[Grid]:
    """Return the sheet that the user chose, by name or number, or else all of them."""
    names = [grid.sheet.casefold() for grid in grids]
    if not layout.sheet or not any(names):
        return list(grids)
    for known in (names, [str(number) for number in range(1, len(names) + 1)]):
        if layout.sheet.casefold() in known:
            return [grids[known.index(layout.sheet.casefold())]]
    raise ColumnsNeeded(
        say(
            "There is no sheet “{sheet}”. The sheets are: {sheets}.",
            sheet=layout.sheet[:40],
            sheets=first_few([grid.sheet for grid in grids]),
        )
    )


def possible_headers(grid: Grid, layout: TableLayout) -> list[GridRow]:
    """Return the rows to try as the header. For a table without one, that is a blank line 0."""
    blank = GridRow(0, [""] * width_of(grid)) if layout else GridRow(0, [])
    if layout.header is not None:
        return [row for row in (blank, *grid.top) if row.line == layout.header]
    if layout.roles and not any(isinstance(column, str) for _, column in layout.columns):
        return [guess_header(grid, {word.lower() for word in layout.results}) or blank]
    return grid.top


def place_of(column: Column, header: GridRow, width: int) -> int | None:
    """Return a named column's index, or None if the table has no such column."""
    if isinstance(column, int):
        return column - 1 if 0 < column <= max(width, len(header.cells)) else None
    for spelling in (str.casefold, heading_key):
        wanted = spelling(column)
        places = [at for at, cell in enumerate(header.cells) if wanted and spelling(cell) == wanted]
        if len(places) > 1:
            cause = say(
                "Two columns are headed “{heading}”. Choose one by its number.", heading=column[:40]
            )
            raise ColumnsNeeded(cause, header.line, tuple(places))
        if places:
            return places[0]
    return None


def named_places(grid: Grid, header: GridRow, layout: TableLayout) -> dict[str, int] | None:
    """Return the index of each named column, or None if one is not there."""
    places, seen = {}, Counter[str]()
    width = width_of(grid) if layout.columns else 0
    for role, column in layout.columns:
        if not column:
            continue
        if (place := place_of(column, header, width)) is None:
            return None
        seen[role] += 1
        places[role if seen[role] == 1 else f"{role}{REPEAT}{seen[role]}"] = place
    return places


def with_named(
    found: Mapping[str, int], named: Mapping[str, int], layout: TableLayout
) -> dict[str, int]:
    """Add to the named columns those that were found by their headings, and do not clash."""
    settled = {role for role, _ in layout.columns}
    settled |= {role for role, others in REPLACED_BY.items() if others & layout.roles}
    rest = {r: at for r, at in found.items() if r not in settled and at not in named.values()}
    return dict(named) if layout.complete else rest | dict(named)
