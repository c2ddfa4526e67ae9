"""Where a crosstable has its header, its names and its rounds."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import takewhile

from ratings.formats.chart import MOST_ROUNDS
from ratings.formats.crosstable_cells import parse_cell
from ratings.formats.grid import Grid, Row
from ratings.formats.headings import PLAYERS, heading_key
from ratings.formats.table import locate_columns

HEADINGS = {
    "name": [
        *PLAYERS["name"],
        *("namn", "navn", "nombre", "nome", "nimi", "jmeno", "meno", "nazwisko", "nev", "nume"),
        *("ime", "imya", "isim", "onoma"),
        *PLAYERS["last_name"],
    ],
    "first_name": PLAYERS["first_name"],
    "member_id": ["locid", "localid", *(key for key in PLAYERS["id"] if not key.startswith("n"))],
    "fide_id": PLAYERS["fide_id"],
    "other_id": ["fmjdid", "intlid"],
    "rating": [*PLAYERS["rating"], "rtgn", "rtgi", "elon", "eloi", "fmjd", "loc"],
    "federation": [*PLAYERS["federation"], "cn"],
    "title": PLAYERS["title"],
    "sex": PLAYERS["sex"],
    "club": [*PLAYERS["club"], "clubcity"],
    "total": [*PLAYERS["points"], "pt", "pkt", "ptn", "total", "totaal", "score"],
}
WIDEST = MOST_ROUNDS + 50

_NUMBERED = re.compile(r"(?!tb|wtg|des|dep)[a-z]{0,6}0*([0-9]{1,3})[a-z]{0,6}")
_WORDS = re.compile(r"[^\W\d]{2,}[ ,]+[^\W\d]")
_DIAGONAL = re.compile(r"[*x×#\s.\\—–-]*", re.IGNORECASE)


@dataclass
class Layout:
    header: Row
    columns: dict[str, int]
    rounds: range
    """The numbered columns."""
    all_play_all: bool = False
    """Whether those columns are opponents, not rounds."""

    def cell(self, row: Row, column: str) -> str:
        return _at(row, self.columns[column]) if column in self.columns else ""

    def results(self, row: Row) -> list[str]:
        return [_at(row, at) for at in self.rounds]

    def players(self, rows: Grid | list[Row]) -> Iterator[Row]:
        """Not the footers, nor the header that each page may repeat."""
        name = self.cell(self.header, "name")
        for row in rows:
            is_body = row.line > self.header.line and self.cell(row, "name") != name
            filled = len(row.cells) - row.cells.count("")
            if is_body and filled > 1 and (self.cell(row, "name") or self.names_opponent(row)):
                yield row

    def names_opponent(self, row: Row) -> bool:
        return any(cell and cell.opponent for cell in map(parse_cell, self.results(row)))


def find_layout(grid: Grid) -> Layout | None:
    for place, header in enumerate(grid.top):
        keys = [heading_key(re.sub(r"[.,]0+$", "", cell[:80])) for cell in header.cells[:WIDEST]]
        columns = locate_columns(keys, HEADINGS)
        below = grid.top[place + 1 :]
        for rounds in _numbered_runs(keys):
            name = columns.get("name", _column_of_names(below, rounds.start))
            if name is None:
                continue
            layout = Layout(header, {**columns, "name": name}, rounds)
            rows = list(layout.players(below))
            if any(map(layout.names_opponent, rows)):
                return layout
            if "name" in columns and _has_diagonal(layout, rows):
                layout.all_play_all = True
                return layout
    return None


def _numbered_runs(keys: list[str]) -> Iterator[range]:
    numbers = [int(found[1]) if (found := _NUMBERED.fullmatch(key)) else 0 for key in keys]
    for start in [at for at, number in enumerate(numbers) if number == 1][:3]:
        run = takewhile(lambda pair: pair[0] == pair[1], enumerate(numbers[start:], 1))
        yield range(start, start + len(list(run)))


def _column_of_names(rows: list[Row], before: int) -> int | None:
    """For a heading in a language that is not listed: the first column of mostly two words."""
    for at in range(min(before, 10)):
        if 2 * sum(bool(_WORDS.search(_at(row, at)[:80])) for row in rows) > len(rows):
            return at
    return None


def _has_diagonal(layout: Layout, rows: list[Row]) -> bool:
    own = [_at(row, at) for row, at in zip(rows, layout.rounds, strict=False)]
    return len(own) > 1 and len(rows) <= len(layout.rounds) and all(map(_DIAGONAL.fullmatch, own))


def _at(row: Row, at: int) -> str:
    return row.cells[at] if at < len(row.cells) else ""
