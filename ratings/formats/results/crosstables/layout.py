"""Where a crosstable has its names and its rounds, and which of its rows are players."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from enum import Enum, auto
from functools import cached_property
from itertools import chain, pairwise

from ratings.formats.parsing.grid import GridRow
from ratings.formats.results.chart import MOST_ROUNDS
from ratings.formats.results.crosstables.cells import PART_SEPARATOR, parse_cell

LEADING_COLUMNS = 10
WIDEST = MOST_ROUNDS + 50
NO_ROW = GridRow(0, [])

_WORD = re.compile(r"[^\W\d]+")


class Stack(Enum):
    """What a player's second row holds, which has no name, and where it stands."""

    OPPONENTS_ABOVE = auto()
    OPPONENTS_BELOW = auto()
    RESULTS_BELOW = auto()


@dataclass
class Layout:
    header: GridRow
    columns: dict[str, int]
    numbered: dict[int, int]
    """The column of each round."""
    furniture: list[GridRow] = field(default_factory=list)
    """The titles and further rows of headings, which every page may repeat."""
    has_name_heading: bool = True
    span: range = range(1)
    """A round's cells, counted from its heading."""
    stack: Stack | None = None
    all_play_all: bool = False
    """Whether the numbers are those of opponents, not of rounds."""
    lettered: bool = False
    """Whether the opponents are headed by names, initials or letters."""

    def cell(self, row: GridRow, column: str) -> str:
        return at(row, self.columns[column]) if column in self.columns else ""

    def results(self, row: GridRow) -> dict[int, str]:
        texts = (
            (number, PART_SEPARATOR.join(at(row, column + step) for step in self.span))
            for number, column in self.numbered.items()
        )
        return {number: text for number, text in texts if text.strip()}

    def is_header(self, row: GridRow) -> bool:
        """Tell whether the row is the header again, of a further page or another group."""
        name, first = self.columns["name"], sorted(self.numbered.values())[:3]
        if at(row, name) == at(self.header, name) != "":
            return True
        if row.cells[:name] != self.header.cells[:name] or (self.stack and not at(row, name)):
            return False
        if self.lettered:
            return all(_WORD.search(at(row, c).lower().strip("x½wdl")) for c in first[:2])
        # In two columns, results can look just like the headings.
        return len(first) == 3 and all(at(row, c) == at(self.header, c) for c in first)

    def is_furniture(self, row: GridRow) -> bool:
        return bool(self._furniture_words) and _words(row) in self._furniture_words

    @cached_property
    def _furniture_words(self) -> set[tuple[str, ...]]:
        return set(map(_words, self.furniture)) - {()}

    def players(self, rows: Iterable[GridRow]) -> Iterator[GridRow]:
        """Yield one row for each player, skipping footers and what pages repeat."""
        body = (
            row
            for row in rows
            if row.line > self.header.line and not (self.is_header(row) or self.is_furniture(row))
        )
        if self.stack:
            return self._joined(body)
        return (r for r in body if not is_title(r) and (self.cell(r, "name") or self.is_paired(r)))

    def is_paired(self, row: GridRow) -> bool:
        return any(cell and cell.opponent for cell in map(parse_cell, self.results(row).values()))

    def _joined(self, body: Iterable[GridRow]) -> Iterator[GridRow]:
        """Yield each named row, with the second row's part added to each round's cell."""
        for upper, lower in pairwise(chain([NO_ROW], body, [NO_ROW])):
            row, second = (lower, upper) if self.stack is Stack.OPPONENTS_ABOVE else (upper, lower)
            if not self.cell(row, "name") or is_title(row):
                continue
            second = NO_ROW if self.cell(second, "name") else second
            parts = (row, second) if self.stack is Stack.RESULTS_BELOW else (second, row)
            width = max(len(row.cells), max(self.numbered.values()) + 1)
            cells = [at(row, column) or at(second, column) for column in range(width)]
            for column in self.numbered.values():
                cells[column] = PART_SEPARATOR.join(at(part, column) for part in parts)
            yield GridRow(row.line, cells)


def is_title(row: GridRow) -> bool:
    return len(row.cells) - row.cells.count("") == 1


def at(row: GridRow, column: int) -> str:
    return row.cells[column] if 0 <= column < len(row.cells) else ""


def _words(row: GridRow) -> tuple[str, ...]:
    """Return a row's words without its numbers, so that “Page 2” equals “Page 1”."""
    return tuple(word for word in _WORD.findall(" ".join(row.cells)[:400]) if word != "½")
