"""The list that another system published: any file of members, or just ids and ratings."""

from ratings.formats.findings import refuse_together
from ratings.formats.limits import Limits
from ratings.formats.members.reading import read_members
from ratings.formats.members.row import MemberRow
from ratings.formats.parsing import cells
from ratings.formats.parsing.grid import read_grids
from ratings.formats.parsing.headings import PLAYERS
from ratings.formats.parsing.table import HeadedGrid, find_table
from ratings.words import Refusal, say

NO_RATINGS = say(
    "No ratings were found. The file needs the columns id and rating, and may have games."
)


def read_old_list(data: bytes, filename: str, limits: Limits) -> list[MemberRow]:
    try:
        rows, _ = read_members(data, filename, limits)
    except Refusal:
        suffices = {"id", "rating"}.issubset
        tables = [find_table(grid, PLAYERS, suffices) for grid in read_grids(data, limits)]
        rows = _read_figures(next(filter(None, tables))) if any(tables) else []
    if not any(row.rating for row in rows):
        raise Refusal(NO_RATINGS)
    return rows


def _read_figures(table: HeadedGrid) -> list[MemberRow]:
    rows: dict[str, MemberRow] = {}
    for line, row in table.rows("id", "rating", "games"):
        member_id, rating, games = ("" if cell.lower() in cells.BLANKS else cell for cell in row)
        try:
            member = MemberRow(cells.read_id(member_id), "", line=line)
            member.rating = cells.read_rating(rating) if rating else None
            member.games = cells.read_game_count(games) if games else None
        except Refusal as fault:
            table.add_error(fault.cause, line)
            continue
        if not member.member_id:
            table.add_error(say("Each player needs an id."), line)
        elif rows.setdefault(member.member_id, member) is not member:
            other = rows[member.member_id].line
            cause = say("The id {id} is also on line {other}.", id=member.member_id, other=other)
            table.add_error(cause, line)
    refuse_together(table.findings)
    return list(rows.values())
