"""Find a crosstable's header, and its columns of names and rounds."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from ratings.formats.parsing.grid import TOP_ROWS, GridRow
from ratings.formats.parsing.headings import PLAYERS, heading_key
from ratings.formats.parsing.table import locate_columns
from ratings.formats.results.chart import MOST_ROUNDS
from ratings.formats.results.crosstables.cells import parse_cell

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
LEADING_COLUMNS = 10
WIDEST = MOST_ROUNDS + 50

_NUMBERED = re.compile(r"(?!tb|wtg|des|dep)([a-z]{0,6})0*([1-9][0-9]{0,2})([a-z]{0,6})")
_WORDS = re.compile(r"[^\W\d]{2,}[ ,]+[^\W\d]")
_DIAGONAL = re.compile(r"[*x×#\s.\\—–-]*", re.IGNORECASE)


@dataclass
class Layout:
    header: GridRow
    columns: dict[str, int]
    numbered: dict[int, int]
    """The column of each round."""
    all_play_all: bool = False
    """Whether the numbers are those of opponents, not of rounds."""

    def cell(self, row: GridRow, column: str) -> str:
        return _at(row, self.columns[column]) if column in self.columns else ""

    def results(self, row: GridRow) -> dict[int, str]:
        return {number: text for number, at in self.numbered.items() if (text := _at(row, at))}

    def is_header(self, row: GridRow) -> bool:
        return self.cell(row, "name") == self.cell(self.header, "name") != ""

    def players(self, rows: Iterable[GridRow]) -> Iterator[GridRow]:
        """Yield the players' rows, skipping footers and repeated headers."""
        for row in rows:
            is_body = row.line > self.header.line and not self.is_header(row)
            if is_body and not is_title(row) and (self.cell(row, "name") or self.is_paired(row)):
                yield row

    def is_paired(self, row: GridRow) -> bool:
        return any(cell and cell.opponent for cell in map(parse_cell, self.results(row).values()))


def is_title(row: GridRow) -> bool:
    return len(row.cells) - row.cells.count("") == 1


def find_layout(rows: list[GridRow]) -> Layout | None:
    for place, header in enumerate(rows[:TOP_ROWS]):
        keys = [heading_key(re.sub(r"[.,]0+$", "", cell[:80])) for cell in header.cells[:WIDEST]]
        columns = locate_columns(keys, HEADINGS)
        below = rows[place + 1 : place + TOP_ROWS]
        for numbered in _numbered_columns(keys):
            name = columns.get("name")
            if name is None and (1 not in numbered or (name := _column_of_names(below)) is None):
                continue
            layout = Layout(header, {**columns, "name": name}, numbered)
            players = list(layout.players(below))
            if any(map(layout.is_paired, players)):
                return layout
            if "name" in columns and _has_diagonal(layout, players):
                layout.all_play_all = True
                return layout
    return None


def _numbered_columns(keys: list[str]) -> list[dict[int, int]]:
    """Return the largest sets of headings that differ only in their number, as R1 and R2 do."""
    sets: dict[tuple[str, str], dict[int, int]] = defaultdict(dict)
    for at, key in enumerate(keys):
        if found := _NUMBERED.fullmatch(key):
            sets[found[1], found[3]].setdefault(int(found[2]), at)
    return sorted(sets.values(), key=len, reverse=True)[:3]


def _column_of_names(rows: list[GridRow]) -> int | None:
    """Find the names without a known heading: the first column with mostly two words."""
    for at in range(LEADING_COLUMNS):
        if 2 * sum(bool(_WORDS.search(_at(row, at)[:80])) for row in rows) > len(rows):
            return at
    return None


def _has_diagonal(layout: Layout, players: list[GridRow]) -> bool:
    """Tell whether each player's own column is blank or crossed out, as in a round robin."""
    first = players[: len(layout.numbered)]
    own = [layout.results(row).get(place, "") for place, row in enumerate(first, 1)]
    return len(own) > 1 and all(map(_DIAGONAL.fullmatch, own))


def _at(row: GridRow, at: int) -> str:
    return row.cells[at] if at < len(row.cells) else ""
