"""Read any result file. Its format is recognised by its content."""

import re

from ratings.formats.event import Event
from ratings.formats.limits import NO_LIMITS, Limits, check_lines, check_size
from ratings.formats.parsing.grid import Grid, read_grids, text_grid
from ratings.formats.parsing.text import decode
from ratings.formats.parsing.workbook import is_workbook
from ratings.formats.results.checks import check_event
from ratings.formats.results.cleaning import plain_message
from ratings.formats.results.crosstables.reading import read_crosstable
from ratings.formats.results.json.reading import is_json_export, read_json_export
from ratings.formats.results.other_files import refuse_known_binary, why_unreadable
from ratings.formats.results.pgn.reading import is_pgn, read_pgn
from ratings.formats.results.summary import people
from ratings.formats.results.tables.games import read_games_table
from ratings.formats.results.tables.placings import read_placings_table
from ratings.formats.results.trf.reading import is_trf, read_trf
from ratings.words import Refusal, say

TABLE_READERS = (read_games_table, read_placings_table, read_crosstable)

_TOO_WIDE_FOR_A_TABLE = re.compile(r"^.{100000}", re.MULTILINE)


def read_results(data: bytes, filename: str = "", limits: Limits = NO_LIMITS) -> list[Event]:
    """Return the file's events, each with its findings. An unreadable file is a Refusal."""
    try:
        events = _read(data, filename, limits)
    except Refusal as refusal:
        raise Refusal(plain_message(refusal.cause), refusal.line) from None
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


def _read(data: bytes, filename: str, limits: Limits) -> list[Event]:
    check_size(limits, size=len(data))
    refuse_known_binary(data)
    if is_workbook(data):
        return _read_tables("", read_grids(data, limits), filename, limits)
    text = decode(data).replace("\r\n", "\n").replace("\r", "\n")
    check_lines(text, limits)
    if is_json_export(text):
        return read_json_export(text, limits)
    if is_trf(text):
        return read_trf(text, limits)
    if is_pgn(text):
        return read_pgn(text, limits, filename)
    grids = [text_grid(text)] if text.strip() and not _TOO_WIDE_FOR_A_TABLE.search(text) else []
    return _read_tables(text, grids, filename, limits)


def _read_tables(text: str, grids: list[Grid], filename: str, limits: Limits) -> list[Event]:
    events: list[Event] = []
    left_out = []
    for grid in grids:
        readings = (read(grid, filename, limits) for read in TABLE_READERS)
        if found := next(filter(None, readings), None):
            events += _named_apart(found, events, grid.sheet)
            games = sum(len(event.pairings) for event in events)
            check_size(limits, games=games, events=len(events))
        elif grid.top:
            left_out.append(grid.sheet)
    if len(left_out) == sum(bool(grid.top) for grid in grids):
        raise Refusal(why_unreadable(text, grids))
    for sheet in left_out:
        events[0].note(say("The sheet “{sheet}” has no results, and was left out.", sheet=sheet))
    return events


def _named_apart(events: list[Event], earlier: list[Event], sheet: str) -> list[Event]:
    """Add the sheet's name to each event whose name an earlier sheet has used."""
    taken = {event.name for event in earlier} - {""}
    for event in events:
        if event.name in taken:
            event.name = f"{event.name} ({sheet})"
    return events
