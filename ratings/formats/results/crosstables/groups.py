"""Split a sheet into its crosstables, one for each group or section."""

from collections.abc import Iterable, Iterator

from ratings.formats.limits import Limits, check_size
from ratings.formats.parsing.grid import TOP_ROWS, GridRow
from ratings.formats.results.crosstables.layout import WIDEST, Layout, is_title
from ratings.formats.results.crosstables.squares import DIAGONAL


def groups(source: Iterable[GridRow], layout: Layout, limits: Limits) -> Iterator[list[GridRow]]:
    """Yield each table's rows. A new one starts with the header again, and then player 1."""
    rows: list[GridRow] = []
    cells, header = 0, 0
    for row in source:
        if row.line > layout.header.line and layout.is_header(row):
            header = len(rows)
        elif (
            header and layout.cell(row, "name") and not (is_title(row) or layout.is_furniture(row))
        ):
            if _is_first_player(row, layout):
                start = _start(rows, header, layout)
                yield rows[:start]
                rows = rows[start:]
            header = 0
        rows.append(row)
        cells += len(row.cells)
        # A generous count, to spare the memory. The exact one follows.
        games = cells // (8 * len(layout.span) * (2 if layout.stack else 1)) - WIDEST
        check_size(limits, players=len(rows) // 3 - TOP_ROWS, games=games)
    yield rows


def _is_first_player(row: GridRow, layout: Layout) -> bool:
    first = next(filter(None, row.cells))
    if first[0].isdigit() or not layout.all_play_all:
        return first.rstrip(".") == "1"
    return DIAGONAL.fullmatch(layout.results(row).get(1, "")) is not None


def _start(rows: list[GridRow], header: int, layout: Layout) -> int:
    """Return where the table starts: at its upper row of headings, or the title above."""
    start = header - (layout.is_furniture(rows[header - 1]) and not is_title(rows[header - 1]))
    return start - is_title(rows[start - 1])
