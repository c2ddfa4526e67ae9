"""The clubs table: a row for each club, with its number, name, town and region."""

import re
from collections.abc import Set
from typing import NamedTuple

from ratings.formats.columns.kinds import kinds_for
from ratings.formats.columns.survey import asking
from ratings.formats.findings import Finding, refuse_together
from ratings.formats.limits import NO_LIMITS, Limits, check_size
from ratings.formats.parsing import cells
from ratings.formats.parsing.grid import Grid, read_grids
from ratings.formats.parsing.headings import PLAYERS, heading_key
from ratings.formats.parsing.named_columns import chosen_grids
from ratings.formats.parsing.table import HeadedGrid, find_table
from ratings.formats.parsing.table_layout import AS_FOUND, ColumnsNeeded, TableLayout
from ratings.names.folding import fold
from ratings.words import Refusal, say

MOST_CLUBS = 10_000
CLUB_NUMBER = re.compile(r"(?=.*[0-9])[A-Za-z0-9_-]{1,10}")
"""What is taken for a number, in a cell that may hold a club's number or its name."""
_OF_PEOPLE = {key for role in ("rating", "birth_year", "sex", "fide_id") for key in PLAYERS[role]}


class ClubRow(NamedTuple):
    """An empty value leaves what is stored."""

    code: str
    name: str
    place: str
    region: str
    line: int


def read_clubs(
    data: bytes, limits: Limits = NO_LIMITS, layout: TableLayout = AS_FOUND
) -> tuple[list[ClubRow], list[Finding]]:
    """Read the rows and the warnings, or refuse all errors at once."""
    check_size(limits, size=len(data))
    grids = read_grids(data, limits, layout.encoding)
    with asking(grids, "clubs", layout):
        rows, findings = read_clubs_table(grids, layout)
    refuse_together(findings)
    if not rows:
        raise Refusal(say("This file lists no clubs."))
    return rows, findings


def read_clubs_table(grids: list[Grid], layout: TableLayout) -> tuple[list[ClubRow], list[Finding]]:
    """Read the first sheet of clubs. A faulty row is left out, and becomes an error."""
    table = _find_table(grids, layout)
    rows = []
    regions: dict[str, str] = {}
    for line, texts in table.rows("number", "name", "club", "town", "region"):
        try:
            row = _row(line, table.columns.keys(), *texts)
        except Refusal as fault:
            table.add_error(fault.cause, line)
            continue
        # Lists filter by region, so “Namur” and “NAMUR” must be one.
        rows.append(row._replace(region=regions.setdefault(fold(row.region), row.region)))
        if len(rows) > MOST_CLUBS:
            raise Refusal(say("A file can have at most {most} clubs.", most=MOST_CLUBS))
    return rows, table.findings


def _find_table(grids: list[Grid], layout: TableLayout) -> HeadedGrid:
    headings, of_members = kinds_for("clubs", layout)[0].headings, False
    for grid in chosen_grids(grids, layout):
        if table := find_table(grid, headings, _suffices, layout):
            if layout.columns or _OF_PEOPLE.isdisjoint(map(heading_key, table.header.cells)):
                return table
            of_members = True
    if of_members:
        raise Refusal(say("This looks like a table of members, not of clubs."))
    raise ColumnsNeeded(
        say("A file of clubs needs a column for the number or the name, and at least one more.")
    )


def _suffices(columns: Set[str]) -> bool:
    return len(columns) > 1 and bool(columns & {"number", "name", "club"})


def _row(line: int, columns: Set[str], *texts: str) -> ClubRow:
    number, name, club, town, region = (
        "" if each.lower() in cells.BLANKS else each for each in texts
    )
    # “Club” heads whichever of the number and the name has no column of its own.
    if "number" not in columns and ("name" in columns or CLUB_NUMBER.fullmatch(club)):
        number = club
    elif "name" not in columns:
        name = club
    row = ClubRow(
        cells.read_id(number),
        cells.read_text(name),
        cells.read_text(town),
        cells.read_text(region),
        line,
    )
    if not (row.code or row.name):
        raise Refusal(say("Each club needs a number or a name."))
    if not re.fullmatch(r"[A-Za-z0-9_-]*", row.code):
        raise Refusal(
            say("“{text}” is not a club number. Use digits, letters and hyphens.", text=row.code)
        )
    return row
