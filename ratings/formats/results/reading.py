"""Read any result file. Its format is recognised by its content."""

import io
import re

from ratings.formats.columns.survey import asking
from ratings.formats.event import Event
from ratings.formats.limits import NO_LIMITS, Limits, check_lines, check_size
from ratings.formats.members.fide import is_fide_list
from ratings.formats.parsing.grid import Grid, read_grids, text_grid
from ratings.formats.parsing.mending import mend_bytes
from ratings.formats.parsing.table_layout import AS_FOUND, ColumnsNeeded, TableLayout
from ratings.formats.parsing.text import decode
from ratings.formats.parsing.workbook import is_workbook
from ratings.formats.results.checks import check_event
from ratings.formats.results.cleaning import plain_message
from ratings.formats.results.crosstables.reading import read_crosstable
from ratings.formats.results.other_files import PLAYER_LIST, refuse_known_binary, why_unreadable
from ratings.formats.results.own_formats import own_reader
from ratings.formats.results.summary import people
from ratings.formats.results.tables.games import find_games_table
from ratings.formats.results.tables.reading import read_table, sheets_to_read
from ratings.formats.results.typed.reading import read_typed_lines
from ratings.words import Refusal, say

_TOO_WIDE_FOR_A_TABLE = re.compile(r"^.{100000}", re.MULTILINE)


def read_results(
    data: bytes, filename: str = "", limits: Limits = NO_LIMITS, layout: TableLayout = AS_FOUND
) -> list[Event]:
    """Return the file's events, each with its findings. An unreadable file is a Refusal."""
    try:
        events = _read(data, filename, limits, layout)
    except Refusal as refusal:
        refusal.cause = plain_message(refusal.cause)
        raise
    check_size(
        limits,
        players=len(people(events)) if limits.players is not None else 0,
        games=sum(len(event.pairings) for event in events),
        events=len(events),
    )
    for event in events:
        check_event(event)
    if not any(event.pairings or event.errors for event in events):
        raise Refusal(
            say(
                "This file holds no game with a result. "
                "Export it again once the results have been entered."
            )
        )
    return events


def _read(data: bytes, filename: str, limits: Limits, layout: TableLayout) -> list[Event]:
    check_size(limits, size=len(data))
    refuse_known_binary(data)
    if is_workbook(data):
        return _read_tables("", read_grids(data, limits), filename, limits, layout)
    text = decode(mend_bytes(data), layout.encoding).replace("\r\n", "\n").replace("\r", "\n")
    check_lines(text, limits)
    if read := own_reader(text, filename):
        return read(text, limits)
    if is_fide_list(io.BytesIO(data)):
        raise Refusal(PLAYER_LIST)
    grids = [text_grid(text)] if text.strip() and not _TOO_WIDE_FOR_A_TABLE.search(text) else []
    return _read_tables(text, grids, filename, limits, layout)


def _read_tables(
    text: str, grids: list[Grid], filename: str, limits: Limits, layout: TableLayout
) -> list[Event]:
    events: list[Event] = []
    read = set()
    with asking(grids, "results", layout):
        for grid in sheets_to_read(grids, layout):
            if found := _read_sheet(grid, filename, limits, layout):
                read.add(grid.sheet)
                events += _named_apart(found, events, grid.sheet)
                games = sum(len(event.pairings) for event in events)
                check_size(limits, games=games, events=len(events))
        if not events:
            raise ColumnsNeeded(why_unreadable(text, grids))
    for sheet in (grid.sheet for grid in grids if grid.top and grid.sheet not in read):
        if layout.sheet or layout.roles:
            cause = say("The sheet “{sheet}” was not read.", sheet=sheet)
        else:
            cause = say("The sheet “{sheet}” has no results, and was left out.", sheet=sheet)
        events[0].note(cause)
    return events


def _read_sheet(
    grid: Grid, filename: str, limits: Limits, layout: TableLayout
) -> list[Event] | None:
    if layout.roles or _has_games(grid, layout):
        return read_table(grid, filename, limits, layout)
    # A crosstable has names, places and points too, and must not pass for one game of placings.
    return (
        read_crosstable(grid, filename, limits)
        or read_table(grid, filename, limits, layout)
        or read_typed_lines(grid, filename, limits)
    )


def _has_games(grid: Grid, layout: TableLayout) -> bool:
    try:
        return find_games_table(grid, layout) is not None
    except ColumnsNeeded:
        return True


def _named_apart(events: list[Event], earlier: list[Event], sheet: str) -> list[Event]:
    """Add the sheet's name to each event whose name an earlier sheet has used."""
    taken = {event.name for event in earlier} - {""}
    for event in events:
        if event.name in taken:
            event.name = f"{event.name} ({sheet})"
    return events
