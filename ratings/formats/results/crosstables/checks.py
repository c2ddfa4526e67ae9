"""Signs that a crosstable is not whole, or was not read whole."""

from dataclasses import replace

from ratings.formats.event import Event
from ratings.formats.parsing.grid import GridRow
from ratings.formats.results.crosstables.cells import Results, parse_cell
from ratings.formats.results.crosstables.layout import WIDEST, Layout, at
from ratings.words import Refusal, say

ROWS_TRIED = 40


def warn_of_unread_rounds(event: Event, layout: Layout, rows: list[GridRow]) -> None:
    """Warn of a column of games that was left out, because its heading is no round's."""
    rounds = layout.numbered.values()
    read = {*layout.columns.values(), *(column + step for column in rounds for step in layout.span)}
    repeated = {at(layout.header, column) for column in rounds}
    rows = [] if layout.all_play_all else rows[:ROWS_TRIED]
    for column in range(min(max((len(row.cells) for row in rows), default=0), WIDEST)):
        if column in read or at(layout.header, column) in repeated:
            continue
        texts = (replace(layout, numbered={1: column}).results(row).get(1, "") for row in rows)
        cells = (parse_cell(text) for text in texts if any(map(str.isalpha, text)))
        # Age groups such as D12 look like games too, but they repeat.
        opponents = {cell.opponent for cell in cells if cell and cell.opponent and cell.mark}
        if 4 * len(opponents) > 3 * len(rows) > 3:
            cause = say(
                "Column {number} seems to hold games, but its heading is no round, so they are "
                "left out. Head it like the other rounds.",
                number=column + 1,
            )
            event.warn(cause, layout.header.line)
            return


def refuse_if_cut_off(
    layout: Layout, rows: list[GridRow], results: list[Results], numbers: list[int]
) -> None:
    listed = {0, *numbers}
    lines = [
        row.line
        for row, each in zip(rows, results, strict=True)
        for _, written in each.values()
        if written and written.opponent not in listed and written.mark
    ]
    if lines:
        cause = say(
            "This table lists {players} players, and has results against opponents who are not "
            "among them ({count} in all), so it seems to be cut off. Download the full list, "
            "or send the pairing program's TRF export.",
            players=len(rows),
            count=len(lines),
        )
        raise Refusal(cause, lines[0])
