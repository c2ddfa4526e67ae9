"""Recognise next week's file, and reuse the layout that this week's was given."""

import hashlib
from dataclasses import replace

from ratings.formats.columns.files import table_grids
from ratings.formats.columns.signatures import grid_signature
from ratings.formats.columns.survey import is_table
from ratings.formats.limits import NO_LIMITS, Limits
from ratings.formats.parsing.encodings import encoding_used
from ratings.formats.parsing.header_row import guess_header
from ratings.formats.parsing.table_layout import TableLayout


def table_signature(data: bytes, purpose: str, limits: Limits = NO_LIMITS) -> str:
    """Return a digest of the headings, or of the shape of a table that has none.

    A workbook of several tables also has their names in it, since a new sheet may be the one to
    read. A file that is no table gives an empty string.
    """
    grids = [grid for grid in table_grids(data, limits) if is_table(grid, purpose)]
    if not grids:
        return ""
    names = [grid.sheet for grid in grids] if len(grids) > 1 else []
    parts = (purpose, *names, *(grid_signature(grid, any_order=not names) for grid in grids))
    return hashlib.sha256("\n".join(parts).encode(errors="replace")).hexdigest()


def to_remember(data: bytes, layout: TableLayout, limits: Limits = NO_LIMITS) -> TableLayout:
    """Drop what holds for this file only: the name of its only sheet, and its header's line."""
    grids = table_grids(data, limits, layout.encoding)
    if len(grids) == 1:
        layout = replace(layout, sheet="")
    grid = next((each for each in grids if layout.sheet in ("", each.sheet)), None)
    header = grid and guess_header(grid, {word.lower() for word in layout.results})
    return replace(layout, header=None) if header and header.line == layout.header else layout


def moved_columns(before: list[str], now: list[str]) -> dict[int, int]:
    """Return each column's new number by its old one, if the same headings changed places."""
    if before == now or sorted(before) != sorted(now) or len(set(now)) < len(now):
        return {}
    return {number: now.index(heading) + 1 for number, heading in enumerate(before, 1)}


def recalled(data: bytes, layout: TableLayout) -> TableLayout:
    """Fit a remembered layout to a new file, whose encoding is not in doubt if it is Unicode."""
    return replace(layout, encoding="") if layout.encoding and not encoding_used(data) else layout
