"""CSV files and workbooks, as numbered rows of text cells."""

import csv
import re
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import chain, islice
from typing import NamedTuple

from ratings.formats.limits import NO_LIMITS, Limits
from ratings.formats.parsing.headings import KNOWN, heading_key
from ratings.formats.parsing.text import decode
from ratings.formats.parsing.workbook import is_workbook, read_sheets
from ratings.words import Refusal, say

SEPARATORS = "\t;,|"
TOP_ROWS = 50
MOST_COLUMNS = 16_384
"""As in a spreadsheet."""
SAMPLE_CHARACTERS = 32_000
_END = "\0"
"""A sentinel last line. If it ends up inside a cell, a quotation was never closed."""
_LINE = re.compile(r"[^\r\n]*(?:\r\n?|\n)|[^\r\n]+")


class GridRow(NamedTuple):
    line: int
    """From 1: the line of a text file, or the row of a sheet."""
    cells: list[str]
    """Stripped. A workbook's dates are ISO dates, and its whole numbers have no decimals."""


@dataclass(frozen=True)
class Grid:
    """CSV text. Iterating, as often as needed, yields the rows that are not empty."""

    text: str
    separator: str = ","
    sheet: str = ""

    def __iter__(self) -> Iterator[GridRow]:
        lines = map(re.Match.group, _LINE.finditer(self.text))
        reader = csv.reader(chain(lines, [_END]), delimiter=self.separator, skipinitialspace=True)
        line = 1
        try:
            for raw in reader:
                if raw == [_END]:
                    return
                if raw and raw[-1].endswith(_END):
                    raise csv.Error
                if len(raw) > MOST_COLUMNS:
                    raise Refusal(say("This line has too many cells to be a table's row."), line)
                if any(cells := list(map(str.strip, raw))):
                    yield GridRow(line, cells)
                line = reader.line_num + 1
        except csv.Error as fault:
            cause = say("A quotation mark is never closed, or a cell is far too long.")
            raise Refusal(cause, line) from fault

    @cached_property
    def top(self) -> list[GridRow]:
        """Return the first rows, in which to look for a header."""
        return list(islice(self, TOP_ROWS))

    def beginning(self) -> "Grid":
        """Return a grid of only the first rows."""
        after = next(islice(self, TOP_ROWS, None), None)
        lines = islice(_LINE.finditer(self.text), after.line - 1 if after else None)
        return replace(self, text="".join(map(re.Match.group, lines)))


def read_grids(data: bytes, limits: Limits = NO_LIMITS, encoding: str = "") -> list[Grid]:
    """Return one grid for a text file, or one for each visible sheet of a workbook."""
    if is_workbook(data):
        return [Grid(text, sheet=name) for name, text in read_sheets(data, limits)]
    return [text_grid(decode(data, encoding))]


def text_grid(text: str) -> Grid:
    sample = text[:SAMPLE_CHARACTERS]
    return Grid(text, max(SEPARATORS, key=lambda separator: _fit(Grid(sample, separator))))


def _fit(grid: Grid) -> tuple[int, bool, int]:
    """Score a separator: by the known headings that it reveals, then by the number of cells.

    One that splits most rows beats the comma, which also stands in names and numbers.
    """
    rows: list[list[str]] = []
    with suppress(Refusal):  # The sample may end within a quotation.
        for row in islice(grid, TOP_ROWS):
            rows.append(row.cells)
    headings = max((sum(heading_key(cell) in KNOWN for cell in row) for row in rows), default=0)
    split = sum(len(row) - row.count("") > 1 for row in rows)
    throughout = grid.separator != "," and 2 * split > len(rows)
    return (headings if headings > 1 else 0), throughout, sum(map(len, rows))
