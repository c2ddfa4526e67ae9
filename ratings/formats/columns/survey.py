"""What to show and ask about a table: its first rows, our guesses, and what is in doubt."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field, replace
from functools import cached_property

from ratings.formats.columns.doubts import Opened, open_table
from ratings.formats.columns.guessing import Guesser
from ratings.formats.columns.kinds import KINDS, PURPOSES, kinds_for
from ratings.formats.parsing.dates import parse_date
from ratings.formats.parsing.grid import Grid, GridRow
from ratings.formats.parsing.header_row import WIDEST, column_of, filled, width_of
from ratings.formats.parsing.named_columns import REPEAT, place_of
from ratings.formats.parsing.table_layout import ColumnsNeeded, TableLayout
from ratings.formats.parsing.text import plain_text
from ratings.formats.results.tables.games import find_games_table
from ratings.formats.results.tables.outcomes import two_scores, unknown_results
from ratings.words import Message, Refusal

ROWS_SHOWN = 15
BODY_SHOWN = 5
LONGEST_SHOWN = 80
DATE_ROLES = ("date", "member_from", "member_until", "last_played")


@dataclass(frozen=True)
class Survey:
    sheets: list[str]
    """Empty for a text file."""
    rows: list[GridRow]
    """The first rows, from the top of the sheet, all of one width."""
    roles: list[str]
    """For each column its role, as given or guessed, or empty."""
    layout: TableLayout
    """The given layout, made whole with the guesses."""
    doubt: Message | None
    """What stops the given layout from being read."""
    doubtful: list[int]
    """The numbers of the columns between which the user must choose."""
    date_order_open: bool
    grid: Grid = field(repr=False, compare=False)

    @cached_property
    def unknown_results(self) -> list[str]:
        """Also those to which the layout gives a meaning. Finding them reads the whole table."""
        return _unknown_results(self.grid, self.layout)

    @property
    def has_points(self) -> bool:
        """Tell whether the unknown results are all like 412-388, so that a rule can read them."""
        return bool(self.unknown_results) and all(map(two_scores, self.unknown_results))

    @property
    def width(self) -> int:
        return len(self.roles)

    @property
    def headings(self) -> list[str]:
        headers = (row.cells for row in self.rows if row.line == self.layout.header)
        return next(headers, [""] * self.width)

    @property
    def body(self) -> list[GridRow]:
        return [row for row in self.rows if row.line > (self.layout.header or 0)]

    @property
    def first_row(self) -> list[str]:
        """Return the cells of the first row of data, below any titles."""
        rows = [row for row in self.body if filled(row) > 1] or self.body
        return rows[0].cells if rows else []


@contextmanager
def asking(grids: Sequence[Grid], purpose: str, layout: TableLayout) -> Iterator[None]:
    """Give a ColumnsNeeded its survey, or make it a plain refusal if the file is no table."""
    try:
        yield
    except ColumnsNeeded as question:
        survey = survey_grids(grids, purpose, layout)
        if survey is None:
            raise Refusal(question.cause, question.line) from None
        if survey.doubt and not question.line and (layout or _is_plainly_a_table(survey)):
            # This says more than the reader's “no results were found”.
            question.cause = survey.doubt
        question.survey = replace(survey, doubt=survey.doubt or question.message)
        raise


def _is_plainly_a_table(survey: Survey) -> bool:
    """Tell whether all columns could be guessed, in a table that no headings would explain."""
    whole = survey.layout
    if not KINDS[whole.kind].suffices(whole.roles):
        return False
    if whole.header:
        return whole.kind == "winners"
    return "date" in whole.roles or whole.kind not in PURPOSES["results"]


def survey_grids(grids: Sequence[Grid], purpose: str, layout: TableLayout) -> Survey | None:
    """Survey the sheet that matters, or return None if there is no table."""
    tables = [grid for grid in grids if is_table(grid, purpose)]
    if not tables:
        return None
    opened = open_table(grids, tables, purpose, layout)
    grid, header, doubt = opened.grid, opened.header, opened.doubt
    width = min(max(width_of(grid), len(header.cells)), WIDEST)
    body = [row for row in grid.top if row.line > header.line]
    kind, roles = _kind_and_roles(opened, purpose, layout, _padded(header, width).cells, body)
    doubtful = [at + 1 for at in doubt.doubtful if at < width] if doubt else []
    roles = ["" if at + 1 in doubtful else role for at, role in enumerate(roles)]
    whole = replace(
        layout,
        kind=kind,
        columns=tuple((role, number) for number, role in enumerate(roles, 1) if role),
        complete=True,
        sheet=grid.sheet,
        header=header.line,
    )
    shown = max(ROWS_SHOWN, len(grid.top) - len(body) + BODY_SHOWN)
    dates = (column_of(body, at) for at, role in enumerate(roles) if role in DATE_ROLES)
    return Survey(
        sheets=[each.sheet for each in grids if each.sheet and each.top],
        rows=[_padded(row, width) for row in grid.top[:shown]],
        roles=roles,
        layout=whole,
        doubt=doubt.message if doubt else None,
        doubtful=doubtful,
        grid=grid,
        date_order_open=any(_has_two_orders(cell) for cells in dates for cell in cells),
    )


def is_table(grid: Grid, purpose: str) -> bool:
    """Tell whether most rows have several cells. A list of members may have one."""
    if not grid.top or grid.top[0].cells[0].startswith(("<", "{")):
        return False
    wide = sum(filled(row) > 1 for row in grid.top)
    return 2 * wide >= len(grid.top) or wide > 2 or (purpose == "members" and len(grid.top) > 1)


def _kind_and_roles(
    opened: Opened, purpose: str, layout: TableLayout, headings: list[str], body: list[GridRow]
) -> tuple[str, list[str]]:
    roles = [""] * len(headings)
    if opened.table:
        for column, at in reversed(opened.table.columns.items()):
            if at < len(roles):
                roles[at] = column.partition(REPEAT)[0]
        return opened.table.layout.kind or PURPOSES[purpose][0], roles
    kinds = [KINDS[name] for name in PURPOSES[purpose]]
    kinds = [kind for kind in kinds if kind.name == layout.kind] or kinds
    with suppress(ColumnsNeeded):
        kinds = kinds_for(purpose, layout)
    guesser = Guesser(headings, [row for row in body if filled(row) > 1] or body)
    kind = KINDS[opened.doubt.kind] if opened.doubt and opened.doubt.kind else guesser.kind(kinds)
    for role, named in layout.columns:
        with suppress(ColumnsNeeded):
            place = place_of(named, GridRow(0, headings), len(roles)) if named else None
            is_spare = role in roles and role not in kind.repeated and not layout.complete
            if place is not None and role in kind.roles and not is_spare:
                roles[place] = role
    return kind.name, roles if layout.complete and any(roles) else guesser.roles(kind, roles)


def _unknown_results(grid: Grid, layout: TableLayout) -> list[str]:
    with suppress(ColumnsNeeded):
        if layout.kind == "games" and (table := find_games_table(grid, layout)):
            return list(unknown_results(table))
    return []


def _has_two_orders(cell: str) -> bool:
    readings = {parse_date(cell), parse_date(cell, True), parse_date(f"20{cell}")}
    return len(readings - {None}) > 1


def _padded(row: GridRow, width: int) -> GridRow:
    cells = [plain_text(cell[:LONGEST_SHOWN]) for cell in row.cells[:width]]
    return GridRow(row.line, cells + [""] * (width - len(cells)))
