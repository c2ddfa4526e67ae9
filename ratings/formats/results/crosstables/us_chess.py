"""US Chess's crosstable, which has two or three lines for each player between its rules."""

import re
from collections.abc import Iterable, Iterator

from ratings.formats.event import Event
from ratings.formats.parsing.grid import GridRow
from ratings.formats.parsing.headings import heading_key
from ratings.formats.results.crosstables.layout import at
from ratings.words import say

NUMBER, NAME, TOTAL, FIRST_ROUND = range(4)
HEADER = ["No", "Name", "USCF ID", "Rating", "US Chess rating system", "Total"]
SPEEDS = {"R": "standard", "Q": "rapid", "B": "blitz"}
RARE_CODES = {"N": "W", "R": "D", "S": "L", "Z": "H"}
"""A win, draw and loss that the opponent's result does not mirror, and a draw by forfeit."""

_HEADINGS = re.compile(r"(?:USCF|US\sChess)\sID\s?/\s?R", re.IGNORECASE)
_ID = re.compile(r"([0-9]+)\s*/")
_RATING = re.compile(r"\b(O?[RQB])\s?:\s*([0-9]*)", re.IGNORECASE)


def is_us_chess(top: Iterable[GridRow]) -> bool:
    return any(_HEADINGS.match(at(row, NAME)) for row in top)


def us_chess_rows(rows: Iterable[GridRow]) -> Iterator[GridRow]:
    """Yield the table with one row of headings, and one row for each player."""
    player: list[GridRow] = []
    for row in rows:
        in_table = len(row.cells) > FIRST_ROUND and bool(at(row, NAME))
        if player and _is_second_line(row):
            player.append(row)
            continue
        if player:
            yield _joined(*player)
        player = []
        if _HEADINGS.match(at(row, NAME)):
            yield GridRow(row.line, [*HEADER, *row.cells[FIRST_ROUND:]])
        elif in_table and row.cells[NUMBER][:1].isdigit():
            player = [row]
        elif heading_key(at(row, NAME)) != "playername":
            yield GridRow(row.line, [" ".join(filter(None, row.cells))])
    if player:
        yield _joined(*player)


def take_rating_system(event: Event, systems: set[str]) -> None:
    """Set the speed by the ratings that the table gives: regular, quick or blitz."""
    given = {SPEEDS[system[-1]] for system in systems if system[-1:] in SPEEDS}
    event.speeds = tuple(speed for speed in SPEEDS.values() if speed in given)
    if any(system.startswith("O") for system in systems):
        event.warn(
            say("This table gives online ratings. Check that its games are meant to be rated.")
        )


def _is_second_line(row: GridRow) -> bool:
    return bool(_RATING.search(at(row, NAME)) or _ID.match(at(row, NAME)))


def _joined(first: GridRow, *more: GridRow) -> GridRow:
    """Join a player's lines. Of two ratings the first counts, as it stood before the event."""
    second = more[0] if more else GridRow(first.line, [])
    member_id = found[1] if (found := _ID.match(at(second, NAME))) else ""
    system, rating = found.groups() if (found := _RATING.search(at(second, NAME))) else ("", "")
    cells = [first.cells[NUMBER], first.cells[NAME], member_id, rating, system.upper()]
    rounds = (
        _round(text, at(second, column))
        for column, text in enumerate(first.cells[FIRST_ROUND:], FIRST_ROUND)
    )
    return GridRow(first.line, [*cells, first.cells[TOTAL], *rounds])


def _round(result: str, colour: str) -> str:
    result = RARE_CODES.get(result[:1].upper(), result[:1]) + result[1:]
    if result.isalpha():
        return f"{result}---"
    return f"{result} ({colour})" if result and colour.upper() in ("W", "B") else result
