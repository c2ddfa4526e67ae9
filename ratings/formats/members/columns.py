"""Resolve and check the columns of a players table whose headings are ambiguous."""

from collections.abc import Sequence, Set

from ratings.formats.findings import Finding, Grade
from ratings.formats.members.row import MemberRow
from ratings.formats.parsing.grid import Grid
from ratings.formats.parsing.headings import BARE_NUMBER, PLAYERS, RATING_WORDS, heading_key
from ratings.formats.parsing.table import HeadedGrid, find_table
from ratings.names.folding import fold
from ratings.words import Message, say

DERIVED_HEADINGS = {"", "rank", "change", "periodgames"}
ID_ENDINGS = ("id", "nr", "number", "nummer", "numero")


def why_no_players(grids: Sequence[Grid]) -> Message:
    if any(find_table(grid, PLAYERS, has_names) for grid in grids):
        return say(
            "This table has names, but no column headed “id”. Give the members' ids that heading."
        )
    return say(
        "No header with the columns id and name was found. "
        "A players file needs both, or id, last_name and first_name."
    )


def adopt_rating_column(table: HeadedGrid) -> None:
    """Without a plain rating column, use the only one headed like “Elo KBSB”, and warn."""
    if "rating" in table.columns:
        return
    headings, national = table.header.cells, table.columns.get("national_rating")
    places = [
        at for at in unread_columns(table) if RATING_WORDS & set(fold(headings[at][:80]).split())
    ]
    if not places and national is not None and headings[national].lower() != "national_rating":
        places = [table.columns.pop("national_rating")]
    if len(places) == 1:
        table.columns["rating"] = places[0]
        cause = say(
            "The column “{heading}” was taken for the rating on your own list.",
            heading=headings[places[0]][:40],
        )
        table.warn(cause, table.header.line)


def check_columns(table: HeadedGrid, members: Sequence[MemberRow]) -> None:
    unread = [table.header.cells[at][:40] for at in unread_columns(table)]
    if unread:
        cause = say("These columns were not read: {headings}.", headings=", ".join(unread[:20]))
        table.note(cause, table.header.line)
    heading = table.header.cells[table.columns["id"]] if "id" in table.columns else ""
    if heading_key(heading) in BARE_NUMBER and _count_the_rows(members):
        cause = say(
            "The column “{heading}” seems only to count the rows. "
            "Give the members' ids the heading “id”.",
            heading=heading,
        )
        rivals = any(heading_key(other).endswith(ID_ENDINGS) for other in unread)
        grade = Grade.ERROR if rivals else Grade.WARNING
        table.findings.append(Finding(grade, cause, table.header.line))
    if "opponents_total" not in table.columns and any(member.half_points for member in members):
        cause = say("The points were not used: they need the column opponents_total beside them.")
        table.note(cause, table.header.line)


def has_names(columns: Set[str]) -> bool:
    return bool(columns & {"name", "last_name"})


def _count_the_rows(members: Sequence[MemberRow]) -> bool:
    return all(each.member_id.rstrip(".") == str(row) for row, each in enumerate(members, 1))


def unread_columns(table: HeadedGrid) -> list[int]:
    return [
        place
        for place, heading in enumerate(table.header.cells)
        if place not in table.columns.values() and heading_key(heading) not in DERIVED_HEADINGS
    ]
