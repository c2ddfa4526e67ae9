"""Tell a header from a first row of data, in a table whose headings may be unknown."""

import re
from collections import Counter
from collections.abc import Container, Sequence
from functools import lru_cache
from typing import Literal

from ratings.formats.parsing.cells import BLANKS, UNRATED
from ratings.formats.parsing.dates import parse_date
from ratings.formats.parsing.grid import Grid, GridRow
from ratings.formats.parsing.headings import COLOUR_WORDS, KNOWN, heading_key, heading_words
from ratings.formats.parsing.scores import is_result

WIDEST = 200
"""Columns further to the right are read by their headings, but not looked at or shown."""
HEADER_ROWS = 12
RESULT_WORDS = re.compile(
    r"[wldvxrgn2]|win|wins|won|loss|lost|winst|verlies|gewonnen|verloren|gain|perte|sieg|white|black"
    r"|wit|zwart|[0-9]{1,2} ?[-:] ?[0-9]{1,2}",
    re.IGNORECASE,
)
"""What people write for a result, without saying whose."""

Content = Literal["", "date", "figure", "text"]


@lru_cache(maxsize=8192)
def content_of(cell: str) -> Content:
    """Classify a cell. A figure is a number or a result."""
    text = cell[:80].lower()
    if text in BLANKS or text in UNRATED:
        return ""
    if (len(text) == 8 or not text.replace(",", ".").replace(".", "", 1).isdigit()) and (
        parse_date(text) or parse_date(text, True)
    ):
        return "date"
    return "text" if any(map(str.isalpha, text)) and not is_result(text) else "figure"


def usual_content(cells: Sequence[str]) -> Content:
    counts = Counter(filter(None, map(content_of, cells)))
    return max(counts, key=counts.__getitem__) if counts else ""


def column_of(rows: Sequence[GridRow], at: int) -> list[str]:
    """Return the cells of a column that are filled."""
    return [row.cells[at] for row in rows if at < len(row.cells) and row.cells[at]]


def filled(row: GridRow) -> int:
    return len(row.cells) - row.cells.count("")


def width_of(grid: Grid) -> int:
    """Count the columns up to the last that is filled in one of the first rows."""
    return max((at + 1 for row in grid.top for at, cell in enumerate(row.cells) if cell), default=0)


def guess_header(grid: Grid, results: Container[str] = ()) -> GridRow | None:
    """Return the first row below any titles, unless it reads as data.

    `results` are words, in lower case, that are known to be results.
    """
    rows = grid.top
    usual = sorted(map(filled, rows))[len(rows) // 2] if rows else 0
    for place, row in enumerate(rows):
        cells = row.cells[:WIDEST]
        known = sum(heading_key(cell) in KNOWN for cell in cells)
        if known > 1 and {"date", "figure"}.isdisjoint(map(content_of, cells)):
            return row
        if 2 * filled(row) > usual and (filled(row) > 1 or width_of(grid) == 1):
            lead = header_lead(row, rows[place + 1 :], results)
            if lead > 0:
                return row
            if filled(row) >= usual or place >= HEADER_ROWS:
                return None
    return None


def header_lead(row: GridRow, below: Sequence[GridRow], results: Container[str] = ()) -> int:
    """Count the cells that look like headings, less those that look like data."""
    below = [other for other in below if other.cells != row.cells]
    recurring = {cell.lower() for other in below for cell in other.cells[:WIDEST]}
    lead = 0
    for at, cell in enumerate(row.cells[:WIDEST]):
        if not content_of(cell):
            continue
        if content_of(cell) != "text" or cell.lower() in recurring or cell.lower() in results:
            lead -= 1
            continue
        others = [
            "1" if each.lower() in results or RESULT_WORDS.fullmatch(each) else each
            for each in column_of(below, at)
        ]
        words = {heading_key(cell), *heading_words(cell)} - COLOUR_WORDS
        stands_out = usual_content(others) in ("date", "figure")
        lead += bool(words & KNOWN) or (stands_out and not RESULT_WORDS.fullmatch(cell))
    return lead
