"""A rating list as CSV, which reads back as a players file."""

import csv
import io
from collections.abc import Iterable, Iterator, Sequence
from itertools import islice

from ratings.formats.exports.row import ListRow
from ratings.formats.parsing.cells import as_text

_RENAMED = {"member_id": "id", "rating_class": "class", "half_points": "points"}
_USUAL = ListRow._fields.index("rating_fraction")
HEADER = tuple(_RENAMED.get(field, field) for field in ListRow._fields[:_USUAL])
ROWS_PER_PIECE = 1000
_RATING, _TOTAL, _POINTS = map(HEADER.index, ("rating", "opponents_total", "points"))


def further_columns(fractions: bool, deviations: bool) -> list[str]:
    """Return the columns after `HEADER` of a list that has unrounded ratings, or deviations."""
    return ["deviation", "volatility"] * deviations + ["exact_rating"] * fractions


def write_list_csv(rows: Iterable[ListRow], further: Sequence[str] = ()) -> Iterator[str]:
    """Yield the list as CSV, in chunks of whole lines."""
    return write_csv((*HEADER, *further), (list_cells(row, further) for row in rows))


def list_cells(row: ListRow, further: Sequence[str] = ()) -> list[object]:
    """Return the row's values in the order of `HEADER`, and then those of the further columns."""
    cells: list[object] = [*row[:_USUAL], *map(row.with_decimals, further)]
    cells[_RATING] = row.rating or None
    has_totals = row.opponents_total or row.half_points
    cells[_TOTAL], cells[_POINTS] = (
        (row.opponents_total, row.points) if has_totals else (None, None)
    )
    return cells


def write_csv(
    header: Sequence[str],
    rows: Iterable[Iterable[object]],
    separator: str = ",",
    line_end: str = "\n",
) -> Iterator[str]:
    """Yield CSV in chunks, with text escaped so that a spreadsheet runs no formula."""
    safe = ([as_text(c) if c and isinstance(c, str) else c for c in row] for row in rows)
    piece: list[Sequence[object]] = [header]
    while piece:
        text = io.StringIO()
        csv.writer(text, delimiter=separator, lineterminator=line_end).writerows(piece)
        yield text.getvalue()
        piece = list(islice(safe, ROWS_PER_PIECE))
