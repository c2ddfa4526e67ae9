"""Crosstables: a row for each player, and a column for each round or each opponent."""

import re
from collections.abc import Iterator
from functools import partial

from ratings.formats.event import Entrant, Event
from ratings.formats.limits import Limits, check_size
from ratings.formats.parsing import fields
from ratings.formats.parsing.grid import TOP_ROWS, Grid, GridRow
from ratings.formats.results.chart import EMPTY, FAULTY, ChartRow, cell_error, read_chart
from ratings.formats.results.crosstables.cells import (
    TWO_POINTS,
    Results,
    Written,
    cell_of,
    parse_cell,
    scale_of,
)
from ratings.formats.results.crosstables.layout import WIDEST, Layout, find_layout, is_title
from ratings.formats.results.crosstables.numbers import numbering
from ratings.formats.results.hints import names_draughts
from ratings.words import Refusal, say

_NOT_A_NAME = re.compile(r"https?:|www\.|^tournament table$|^sep=|^[#`]", re.IGNORECASE)
_TOTAL = re.compile(r"([0-9]{1,4}(?:\.[0-9]{1,2})?)? ?(½)?")
_MEETING = re.compile(r"1/2|0?[.,]5|[012](?:[.,]0)?|\S")


def read_crosstable(grid: Grid, filename: str, limits: Limits) -> list[Event] | None:
    """Return an event for each table, or None if the grid does not start with a crosstable."""
    first = find_layout(grid.top)
    if first is None:
        return None
    events = []
    for group in _groups(grid, first, limits):
        if not (layout := find_layout(group)):
            cause = say("This table has no results. Remove it, or fill them in.")
            raise Refusal(cause, group[0].line)
        events.append(_read_group(group, layout, limits))
        check_size(limits, events=len(events))
    return events


def _groups(grid: Grid, layout: Layout, limits: Limits) -> Iterator[list[GridRow]]:
    """Split a sheet into its tables. A new one starts with the header again, then number 1."""
    rows: list[GridRow] = []
    cells = 0
    for row in grid:
        again = rows and rows[-1].line > layout.header.line and layout.is_header(rows[-1])
        if again and next(filter(None, row.cells)).rstrip(".") == "1":
            start = len(rows) - (2 if is_title(rows[-2]) else 1)
            yield rows[:start]
            rows = rows[start:]
        rows.append(row)
        cells += len(row.cells)
        # A generous count, to spare the memory. The exact one follows.
        check_size(limits, players=len(rows) // 2 - TOP_ROWS, games=cells // 8 - WIDEST)
    yield rows


def _read_group(group: list[GridRow], layout: Layout, limits: Limits) -> Event:
    rows, results, sides = [], [], 0
    for row in layout.players(group):
        rows.append(row)
        results.append(dict(_results(layout, row, len(rows))))
        sides += len(results[-1])
        check_size(limits, players=len(rows), games=sides // 2)
    _translate_french_colours(results)
    scale = scale_of(written for each in results for _, written in each.values())
    numbers, is_sure = numbering(layout, rows, results, scale)
    _refuse_if_cut_off(layout, rows, results, numbers)
    event = _describe(group, layout, draughts=scale is TWO_POINTS)
    if not is_sure:
        cause = say(
            "The opponents' numbers fit the places as well as the start numbers. "
            "Check who played whom, or send the pairing program's TRF export."
        )
        event.warn(cause, layout.header.line)
    chart = [
        _chart_row(event, layout, row, number, each, scale)
        for row, number, each in zip(rows, numbers, results, strict=True)
    ]
    read_chart(event, chart, {})
    marks = {cell.mark for each in results for _, cell in each.values() if cell and cell.opponent}
    if marks <= {"+", "=", "-", ""}:
        _read_signs_as_results(event)
    return event


def _describe(group: list[GridRow], layout: Layout, draughts: bool) -> Event:
    above = (row for row in group if row.line < layout.header.line)
    titles = (" ".join(filter(None, row.cells)) for row in above)
    name = next((title for title in titles if not _NOT_A_NAME.search(title)), "")
    return Event(
        "crosstable",
        name=name,
        system="round_robin" if layout.all_play_all else "",
        category="draughts" if draughts else "",
        may_be_draughts=names_draughts(" ".join([name, *layout.header.cells])),
    )


def _results(
    layout: Layout, row: GridRow, place: int
) -> Iterator[tuple[int, tuple[str, Written | None]]]:
    for column, text in sorted(layout.results(row).items()):
        if not layout.all_play_all:
            yield column, (text, parse_cell(text))
        elif column != place:
            # With no rounds, number each meeting so that both players' rows agree.
            for meeting, mark in enumerate(_MEETING.findall(text[:40])):
                written = parse_cell(mark)
                key = meeting * 2 * WIDEST + place + column
                yield -key, (text, written and written._replace(opponent=column))


def _translate_french_colours(results: list[Results]) -> None:
    """Read b as blancs (White) in a table that uses n for noirs."""
    colours = {written.colour for each in results for _, written in each.values() if written}
    if "n" not in colours or "w" in colours:
        return
    for each in results:
        for round_, (text, written) in each.items():
            if written and written.colour == "b":
                each[round_] = (text, written._replace(colour="w"))


def _read_signs_as_results(event: Event) -> None:
    """Take + and - for a win and a loss, with a warning, in a table that has no other results."""
    won = [game for game in event.pairings if game.white_score != game.black_score]
    if not won:
        return
    for game in won:
        game.played = True
    cause = say(
        "This table has no results but +, = and -, so + is read as a win, and is rated. "
        "For forfeits, send a table of games with 1-0F and 0-1F."
    )
    event.warn(cause, won[0].line)


def _refuse_if_cut_off(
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


def _chart_row(
    event: Event, layout: Layout, row: GridRow, number: int, results: Results, scale: dict[str, int]
) -> ChartRow:
    chart_row = ChartRow(number, _entrant(event, layout, row))
    total = _TOTAL.fullmatch(layout.cell(row, "total").replace(",", "."))
    if total and total[0]:
        chart_row.total = float(total[1] or 0) + 0.5 * bool(total[2])
    for round_, (text, written) in results.items():
        cell = cell_of(written, scale)
        if cell is None:
            cause = say(
                "“{text}” is not a result. Write it in the same way as the other cells.",
                text=text[:40],
            )
            cell_error(event, chart_row.entrant, round_, cause)
        if cell != EMPTY:
            chart_row.cells[round_] = cell or FAULTY
    return chart_row


def _entrant(event: Event, layout: Layout, row: GridRow) -> Entrant:
    cell = partial(layout.cell, row)
    before_name = row.cells[: layout.columns["name"]]
    return Entrant(
        ", ".join(filter(None, (cell("name"), cell("first_name")))),
        member_id=fields.id_of(cell("member_id")),
        fide_id=fields.id_of(cell("fide_id")),
        unsure_id=fields.id_of(cell("other_id")),
        # FMJD puts the rating's class before it, and other programs its source after it.
        rating=fields.rating_of(
            re.sub(r"^[A-Za-z]\b ?|(?<=\d) ?[A-Za-z*]$", "", cell("rating")), event, row.line
        ),
        sex=fields.sex_of(cell("sex")),
        federation=fields.federation_of(cell("federation")),
        title=fields.title_of(cell("title") or "".join(before_name[-1:])),
        club=cell("club"),
        line=row.line,
    )
