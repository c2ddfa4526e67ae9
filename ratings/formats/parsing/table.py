"""Find a grid's header, and read the rows below it by column."""

from collections.abc import Callable, Iterator, Set
from dataclasses import dataclass, field
from itertools import islice
from operator import itemgetter

from ratings.formats.findings import Finding, Grade
from ratings.formats.parsing.dates import DateColumn
from ratings.formats.parsing.grid import Grid, GridRow
from ratings.formats.parsing.header_row import filled, header_lead
from ratings.formats.parsing.headings import Headings, heading_key
from ratings.formats.parsing.named_columns import REPEAT, named_places, possible_headers, with_named
from ratings.formats.parsing.rivals import refuse_rivals
from ratings.formats.parsing.table_layout import AS_FOUND, TableLayout
from ratings.words import Message, Refusal, say

MOST_ERRORS = 100
REMARKS_NAMED = 10
TOTALS = {"total", "totals", "totaal", "totaux", "summe", "gesamt", "grandtotal"}


@dataclass
class HeadedGrid:
    grid: Grid
    header: GridRow
    """Line 0, with empty cells, in a table that has none."""
    columns: dict[str, int]
    """The index of each column that was found."""
    layout: TableLayout = AS_FOUND
    named: frozenset[int] = frozenset()
    """The indexes of the columns that the user named."""
    findings: list[Finding] = field(default_factory=list)
    errors: int = 0
    lone_cells_are_rows: bool = False
    """In a list of names, a row with one cell is no subheading."""

    @property
    def top(self) -> list[GridRow]:
        """Return the first rows below the header."""
        return [row for row in self.grid.top if row.line > self.header.line]

    def repeats(self, role: str) -> list[str]:
        """Return the columns of a role that may stand more than once."""
        return [column for column in self.columns if column.partition(REPEAT)[0] == role]

    def rows(self, *columns: str) -> Iterator[tuple[int, tuple[str, ...]]]:
        """Yield each row's line and its cells in two or more columns. A missing cell is empty."""
        width = len(self.header.cells)
        places = [self.columns.get(column, -1) for column in columns]
        pick = itemgetter(*places)
        remarks: list[tuple[int, str]] = []
        start = self._start()
        for line, cells in self._body():
            if line < start:
                remarks.append((line, "".join(cells)[:80]))
            elif len(cells) > width and self.header.line and any(cells[width:]):
                cause = say(
                    "This row has more cells than the header. "
                    "Put quotation marks around any cell that holds the separator."
                )
                self.add_error(cause, line)
            elif remark := _remark(cells, self.lone_cells_are_rows):
                remarks.append((line, remark))
            elif len(cells) >= width:
                yield line, pick([*cells, ""])
            else:
                yield line, tuple(cells[at] if 0 <= at < len(cells) else "" for at in places)
        for line, text in remarks[:REMARKS_NAMED]:
            self.warn(say("“{text}” is not a row of the table, and was left out.", text=text), line)
        if more := remarks[REMARKS_NAMED:]:
            self.warn(say("More such lines were left out: {count}.", count=len(more)), more[0][0])

    def count_rows(self, at_most: int) -> int:
        """Count the rows below the header that have more than one cell."""
        return sum(islice((1 for row in self._body() if filled(row) > 1), at_most))

    def dates(self, *columns: str) -> DateColumn:
        """Return a date reader that assumes one order of day and month for all these columns."""
        places = [self.columns[column] for column in columns if column in self.columns]
        return DateColumn(
            lambda: (cells[at] for _, cells in self._body() for at in places if at < len(cells)),
            self.findings,
            self.layout.date_order,
        )

    def in_column(self, column: str, cause: Message) -> Message:
        if column not in self.columns:
            return cause
        heading = self.header.cells[self.columns[column]]
        if not heading:
            return say("Column {number}: {cause}", number=self.columns[column] + 1, cause=cause)
        return say("Column “{heading}”: {cause}", heading=heading, cause=cause)

    def add_error(self, cause: Message, line: int) -> None:
        """Record an error. After too many, refuse the table with the first."""
        self.findings.append(Finding(Grade.ERROR, cause, line))
        self.errors += 1
        if self.errors > MOST_ERRORS:
            self.refuse_errors()

    def warn(self, cause: Message, line: int | None = None) -> None:
        self.findings.append(Finding(Grade.WARNING, cause, line))

    def note(self, cause: Message, line: int | None = None) -> None:
        self.findings.append(Finding(Grade.NOTE, cause, line))

    def refuse_errors(self) -> None:
        for finding in self.findings:
            if finding.grade is Grade.ERROR:
                raise Refusal(finding.cause, finding.line)

    def _start(self) -> int:
        """Return the first line of a table without a header, below any titles."""
        if self.header.line or self.lone_cells_are_rows:
            return 0
        return next((row.line for row in self.grid.top if filled(row) > 1), 0)

    def _body(self) -> Iterator[GridRow]:
        """Yield the rows below the header, skipping the header and titles if pages repeat them."""
        above = [row.cells for row in self.grid.top if row.line <= self.header.line]
        repeated = {_filled(cells) for cells in above}
        starts = {cells[0].lower() for cells in above}
        for row in self.grid:
            if not (row.cells[0].lower() in starts and _filled(row.cells) in repeated):
                yield row


def find_table(
    grid: Grid,
    headings: Headings,
    suffices: Callable[[Set[str]], bool],
    layout: TableLayout = AS_FOUND,
) -> HeadedGrid | None:
    """Find the first header whose columns suffice, with those that the user named.

    Two columns that could hold the same raise ColumnsNeeded.
    """
    for row in possible_headers(grid, layout):
        if (named := named_places(grid, row, layout)) is None:
            continue
        found = locate_columns([heading_key(cell) for cell in row.cells], headings)
        columns = with_named(found, named, layout)
        if suffices(columns.keys()):
            unheaded = [""] * (max(columns.values(), default=0) + 1 - len(row.cells))
            header = GridRow(row.line, row.cells + unheaded)
            table = HeadedGrid(grid, header, columns, layout, frozenset(named.values()))
            refuse_rivals(table, headings)
            _warn_of_first_row(table)
            return table
    return None


def locate_columns(keys: list[str], headings: Headings) -> dict[str, int]:
    present = set(keys)
    return {
        column: keys.index(spelling)
        for column, spellings in headings.items()
        if (spelling := next((key for key in spellings if key in present), None))
    }


def _warn_of_first_row(table: HeadedGrid) -> None:
    """Warn if the first row was taken for data, though nothing in it shows that it is."""
    if table.header.line or table.layout.header == 0 or not table.top:
        return
    first, *below = table.top
    if filled(first) > 1 and not header_lead(
        first, below, set(map(str.lower, table.layout.results))
    ):
        cause = say("This row was read as data. If it holds the headings, choose it as the header.")
        table.warn(cause, first.line)


def _filled(cells: list[str]) -> tuple[str, ...]:
    return tuple(cell.lower() for cell in cells if cell)


def _remark(cells: list[str], lone_cells_are_rows: bool) -> str:
    """Return the text of a subheading, footnote, rule or row of totals, or empty for a data row."""
    first = cells[0]
    if first.lower().rstrip(":") in TOTALS:
        return first
    if lone_cells_are_rows or not first or len(cells) - cells.count("") > 1:
        return ""
    is_rule = not any(map(str.isalnum, first))
    return first[:80] if is_rule or (" " in first and not first[0].isdigit()) else ""
