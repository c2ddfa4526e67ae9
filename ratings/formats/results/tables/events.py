"""Sort the rows of a games or placings table into events, and their cells into entrants."""

import re
from datetime import date
from functools import cached_property, lru_cache
from pathlib import PureWindowsPath

from ratings.formats.event import Entrant, Event
from ratings.formats.limits import LONGEST_NAME, Limits, check_size
from ratings.formats.parsing.cells import numeric_id, read_fide_id, read_id, read_text
from ratings.formats.parsing.table import HeadedGrid
from ratings.formats.results.hints import names_draughts
from ratings.formats.results.tables.habits import dates_from_above
from ratings.words import Refusal, say

_ROUND = re.compile(r"[^0-9]{0,10}([0-9]{1,4})(?![0-9])")


class EventRows:
    """One tournament, as its rows come in."""

    def __init__(self, event: Event, everyone: set[str]) -> None:
        self.event = event
        self._everyone = everyone
        self._places: dict[object, int] = {}

    def entrant(self, player: str, member_id: str, fide_id: str, line: int) -> int:
        """Return the entrant's index, adding them if new. A `player` of only digits is an id."""
        cells = (player, member_id, fide_id) if member_id or fide_id else player
        place = self._places.get(cells)
        if place is None:
            place = self._places[cells] = self._enter(player, member_id, fide_id, line)
        return place

    def _enter(self, player: str, member_id: str, fide_id: str, line: int) -> int:
        person, name, member_id, fide_id = _read_person(player, member_id, fide_id)
        place = self._places.setdefault(person, len(self.event.entrants))
        if place == len(self.event.entrants):
            self.event.entrants.append(Entrant(name, member_id, fide_id, line=line))
            self._everyone.add(member_id or name or fide_id)
        return place


def _read_person(player: str, member_id: str, fide_id: str) -> tuple[str, str, str, str]:
    """Return a key for the person, and their name and ids."""
    digits = numeric_id(player)
    name = "" if digits else read_text(player)
    member_id = read_id(member_id) if member_id else read_id(digits) if digits else ""
    fide_id = (read_fide_id(fide_id) or "") if fide_id else ""
    if member_id in ("0", "-"):
        member_id = ""
    if not (member_id or fide_id or name.strip("?-")):
        raise Refusal(say("A player is missing. Give an id or a name, or write “bye”."))
    return f"{name.casefold()}\0{member_id}\0{fide_id}", name, member_id, fide_id


class TableEvents:
    """A table's tournaments, in the order in which they first appear."""

    def __init__(self, table: HeadedGrid, format_name: str, filename: str, limits: Limits) -> None:
        self._table = table
        self._format = format_name
        self._unnamed = PureWindowsPath(filename).stem[:LONGEST_NAME]
        self._limits = limits
        self._dates = table.dates("date")
        self._by_cell: dict[str, EventRows] = {}
        self._by_name: dict[str, EventRows] = {}
        self._everyone: set[str] = set()
        self._undated: list[int] = []
        self.undecided: list[int] = []
        """The lines of the games that have no result."""

    def named(self, cell: str) -> EventRows:
        if cell not in self._by_cell:
            name = read_text(cell) or self._unnamed
            rows = EventRows(Event(self._format, name), self._everyone)
            self._by_cell[cell] = self._by_name.setdefault(name.casefold(), rows)
        return self._by_cell[cell]

    def day(self, cell: str, line: int) -> date | None:
        if cell:
            return self._dates.read(cell, line)
        if "date" not in self._table.columns:
            return None
        self._undated.append(line)
        above = self._from_above.get(line)
        return self._dates.read(above, line) if above else None

    @cached_property
    def _from_above(self) -> dict[int, str]:
        return dates_from_above(self._table)

    def check_rows(self) -> None:
        """Refuse a table with a row for each game by counting them, ahead of reading."""
        most = self._limits.games
        if most is not None and self._table.grid.text.count("\n") > most:
            check_size(self._limits, games=self._table.count_rows(most + 1))

    def check_limits(self, games: int) -> None:
        """Refuse the table if what has been read so far is past a limit."""
        check_size(
            self._limits, players=len(self._everyone), games=games, events=len(self._by_name)
        )

    def finish(self) -> list[Event]:
        """Return the events, with their dates. Each gets all of the table's findings."""
        events = [rows.event for rows in self._by_name.values() if rows.event.pairings]
        if not events:
            self._table.refuse_errors()
            raise Refusal(say("This table has no games with a result."))
        self.check_limits(sum(len(event.pairings) for event in events))
        if self.undecided:
            cause = say("Games left out for having no result: {count}.", count=len(self.undecided))
            self._table.warn(cause, self.undecided[0])
        if self._undated and self._from_above:
            cause = say(
                "Rows without a date: {count}. They take the date above them.",
                count=len(self._undated),
            )
            self._table.warn(cause, self._undated[0])
        elif self._undated:
            cause = say(
                "Rows without a date: {count}. They count as played on the tournament's last day.",
                count=len(self._undated),
            )
            self._table.warn(cause, self._undated[0])
        for event in events:
            days = {pairing.day for pairing in event.pairings if pairing.day}
            event.start, event.end = min(days, default=None), max(days, default=None)
            event.may_be_draughts |= names_draughts(event.name)
            event.findings[:0] = self._table.findings
        return events


@lru_cache(maxsize=1024)
def read_round(text: str) -> int | None:
    """Read “3”, “Round 3” or “3.12” as round 3. A word such as “final” gives None."""
    found = _ROUND.match(text)
    return (int(found[1]) or None) if found else None
