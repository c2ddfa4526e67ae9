"""Resolve and check the columns of a players table whose headings are ambiguous."""

from collections.abc import Sequence, Set

from ratings.formats.countries import CODES, no_code
from ratings.formats.members.row import MemberRow
from ratings.formats.parsing.grid import Grid
from ratings.formats.parsing.headings import BARE_NUMBER, PLAYERS, heading_key
from ratings.formats.parsing.rivals import counts_rows
from ratings.formats.parsing.table import HeadedGrid, find_table
from ratings.words import Message, first_few, say

DERIVED_HEADINGS = {"", "rank", "change", "periodgames"}


def why_no_players(grids: Sequence[Grid]) -> Message:
    if any(find_table(grid, PLAYERS, has_names) for grid in grids):
        return say("This table has names, but no column headed “id”.")
    return say(
        "No header with the columns id and name was found. "
        "A players file needs both, or id, last_name and first_name."
    )


def check_columns(table: HeadedGrid, members: Sequence[MemberRow]) -> None:
    unread = [table.header.cells[at][:40] for at in unread_columns(table)]
    if unread:
        cause = say("These columns were not read: {headings}.", headings=", ".join(unread[:20]))
        table.note(cause, table.header.line)
    if has_bare_ids(table) and counts_rows([member.member_id for member in members]):
        table.warn(only_counts_rows(table), table.header.line)
    if unknown := {member.federation for member in members} - CODES - {None, ""}:
        table.warn(no_code(first_few(sorted(map(str, unknown)))))
    if "opponents_total" not in table.columns and any(member.half_points for member in members):
        cause = say("The points were not used: they need the column opponents_total beside them.")
        table.note(cause, table.header.line)


def drop_other_figures(table: HeadedGrid, members: Sequence[MemberRow]) -> None:
    """Leave aside a column such as “RD” that is not Glicko's. Rules that need it then refuse."""
    faults = {
        column: (cause, row.line) for row in reversed(members) for column, cause in row.unreadable
    }
    for column, (cause, line) in faults.items():
        table.note(say("{cause} The column was not read.", cause=cause), line)
        for member in members:
            setattr(member, column, None)


def has_names(columns: Set[str]) -> bool:
    return bool(columns & {"name", "last_name"})


def has_bare_ids(table: HeadedGrid) -> bool:
    """Tell whether the ids were found under a heading such as “Nr”, and not named by the user."""
    place = table.columns.get("id")
    if place is None or place in table.named:
        return False
    return heading_key(table.header.cells[place]) in BARE_NUMBER


def only_counts_rows(table: HeadedGrid) -> Message:
    return say(
        "The column “{heading}” seems only to count the rows. "
        "Give the members' ids the heading “id”.",
        heading=table.header.cells[table.columns["id"]],
    )


def unread_columns(table: HeadedGrid) -> list[int]:
    return [
        place
        for place, heading in enumerate(table.header.cells)
        if place not in table.columns.values() and heading_key(heading) not in DERIVED_HEADINGS
    ]
