"""Crosstables: a row for each player, and a column for each round or each opponent."""

import re
from collections.abc import Iterable, Iterator
from itertools import chain, islice

from ratings.formats.event import Event
from ratings.formats.limits import Limits, check_size
from ratings.formats.parsing.grid import TOP_ROWS, Grid, GridRow
from ratings.formats.results.chart import EMPTY, FAULTY, ChartRow, cell_error, read_chart
from ratings.formats.results.crosstables.aligned import aligned_rows, is_aligned
from ratings.formats.results.crosstables.cells import (
    BESIDE_A_WHITE_B,
    ONE_POINT,
    TWO_POINTS,
    Results,
    Written,
    cell_of,
    parse_cell,
    scale_of,
)
from ratings.formats.results.crosstables.checks import refuse_if_cut_off, warn_of_unread_rounds
from ratings.formats.results.crosstables.details import describe, entrant_of, round_days, total_of
from ratings.formats.results.crosstables.groups import groups
from ratings.formats.results.crosstables.headers import find_layout
from ratings.formats.results.crosstables.layout import WIDEST, Layout
from ratings.formats.results.crosstables.numbers import numbering
from ratings.formats.results.crosstables.squares import meetings
from ratings.formats.results.crosstables.us_chess import (
    is_us_chess,
    take_rating_system,
    us_chess_rows,
)
from ratings.words import Refusal, say

_RULE = re.compile(r"[\W_]*?[-=_─━*]{4}[\W_]*")


def read_crosstable(grid: Grid, filename: str, limits: Limits) -> list[Event] | None:
    """Return an event for each table, or None if the grid does not start with a crosstable."""
    if is_us_chess(grid.top):
        return _read_rows(us_chess_rows(_without_rules(grid)), limits)
    events = _read_rows(_without_rules(grid), limits)
    if events is None and not grid.sheet and is_aligned(grid.text):
        return _read_rows(_without_rules(aligned_rows(grid.text)), limits)
    return events


def _without_rules(rows: Iterable[GridRow]) -> Iterator[GridRow]:
    return (row for row in rows if not _RULE.fullmatch(" ".join(row.cells)[:200]))


def _read_rows(rows: Iterator[GridRow], limits: Limits) -> list[Event] | None:
    top = list(islice(rows, TOP_ROWS))
    first = find_layout(top)
    if first is None:
        return None
    events = []
    for group in groups(chain(top, rows), first, limits):
        if not (layout := find_layout(group)):
            cause = say("This table has no results. Remove it, or fill them in.")
            raise Refusal(cause, group[0].line)
        events.append(_read_group(group, layout, limits))
        check_size(limits, events=len(events))
    return events


def _read_group(group: list[GridRow], layout: Layout, limits: Limits) -> Event:
    rows, results, sides = [], [], 0
    for row in layout.players(group):
        rows.append(row)
        results.append(dict(_results(layout, row, len(rows))))
        sides += len(results[-1])
        check_size(limits, players=len(rows), games=sides // 2)
    _translate_colours(results)
    scale = scale_of(written for each in results for _, written in each.values())
    numbers, is_sure = numbering(layout, rows, results, scale)
    refuse_if_cut_off(layout, rows, results, numbers)
    event = describe(group, layout, draughts=scale is not ONE_POINT)
    take_rating_system(event, {layout.cell(row, "rating_system") for row in rows})
    warn_of_unread_rounds(event, layout, rows)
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
    if scale not in (ONE_POINT, TWO_POINTS):
        _warn_of_graded_draws(event, chart, layout.header.line)
    read_chart(event, chart, round_days(event, group, layout))
    marks = {cell.mark for each in results for _, cell in each.values() if cell and cell.opponent}
    if marks <= {"+", "=", "-", ""}:
        _read_signs_as_results(event)
    return event


def _results(
    layout: Layout, row: GridRow, place: int
) -> Iterator[tuple[int, tuple[str, Written | None]]]:
    texts = layout.results(row)
    for column, text in sorted(texts.items()):
        if not layout.all_play_all:
            yield column, (text, parse_cell(text))
        elif column != place:
            # With no rounds, number each meeting so that both players' rows agree.
            for meeting, written in enumerate(meetings(text, column, texts.get(place) or "x")):
                yield -(meeting * 2 * WIDEST + place + column), (text, written)


def _translate_colours(results: list[Results]) -> None:
    """Read b as White in a table that has, say, n for noirs."""
    colours = {written.colour for each in results for _, written in each.values() if written}
    if colours.isdisjoint(BESIDE_A_WHITE_B) or "w" in colours:
        return
    for each in results:
        for round_, (text, written) in each.items():
            if written and written.colour == "b":
                each[round_] = (text, written._replace(colour="w"))


def _warn_of_graded_draws(event: Event, chart: list[ChartRow], line: int) -> None:
    for row in chart:
        row.total = None  # It adds up the graded points.
    cause = say(
        "This table has graded results, as in Delft scoring. A game is read as a win if the loser "
        "has 0, as in 12-0, and else as a draw, as in 6-4. "
        "Ask the rating officer if it should count otherwise."
    )
    event.warn(cause, line)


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


def _chart_row(
    event: Event, layout: Layout, row: GridRow, number: int, results: Results, scale: dict[str, int]
) -> ChartRow:
    chart_row = ChartRow(number, entrant_of(event, layout, row), total=total_of(layout, row))
    for round_, (text, written) in results.items():
        # A bare figure is a bye, also on a graded scale.
        cell = cell_of(written or Written(0, "", text), scale) if written or text in scale else None
        if cell is None:
            cause = say(
                "“{text}” is not a result. Write it in the same way as the other cells.",
                text=text[:40],
            )
            cell_error(event, chart_row.entrant, round_, cause)
        if cell != EMPTY:
            chart_row.cells[round_] = cell or FAULTY
    return chart_row
