"""The adjustments table: a row for each setting of a rating, a game count or a class."""

from dataclasses import dataclass

from ratings.formats.columns.kinds import kinds_for
from ratings.formats.columns.survey import asking
from ratings.formats.findings import Finding, refuse_together
from ratings.formats.limits import NO_LIMITS, Limits, check_size
from ratings.formats.parsing import cells
from ratings.formats.parsing.grid import Grid, read_grids
from ratings.formats.parsing.named_columns import chosen_grids
from ratings.formats.parsing.table import find_table
from ratings.formats.parsing.table_layout import AS_FOUND, ColumnsNeeded, TableLayout
from ratings.names.folding import fold
from ratings.words import Message, Refusal, say

COLUMNS = ("id", "rating", "games", "rating_class", "reason", "moment")
LONGEST_REASON = 500
MOMENTS = {
    **dict.fromkeys(["before", "voor", "vooraf", "avant", "vor", "vorher"], "before"),
    **dict.fromkeys(["after", "na", "achteraf", "apres", "nach", "nachher"], "after"),
}


@dataclass(frozen=True, slots=True)
class AdjustmentRow:
    member_id: str
    rating: int | None
    """None leaves it alone, and 0 withdraws it."""
    games: int | None
    rating_class: str
    reason: str
    moment: str
    """`before` the period's games, or `after`: on its result."""
    line: int


def read_adjustments(
    data: bytes, limits: Limits = NO_LIMITS, layout: TableLayout = AS_FOUND
) -> tuple[list[AdjustmentRow], list[Finding]]:
    """Read the good rows, with a finding for each bad one.

    The caller refuses the errors, together with those that only the records show.
    """
    check_size(limits, size=len(data))
    grids = read_grids(data, limits, layout.encoding)
    with asking(grids, "adjustments", layout):
        return read_adjustments_table(grids, layout)


def read_adjustments_table(
    grids: list[Grid], layout: TableLayout
) -> tuple[list[AdjustmentRow], list[Finding]]:
    kind = kinds_for("adjustments", layout)[0]
    tables = (
        find_table(grid, kind.headings, kind.suffices, layout)
        for grid in chosen_grids(grids, layout)
    )
    if not (table := next(filter(None, tables), None)):
        raise ColumnsNeeded(
            say(
                "A file of adjustments needs the columns id and reason, and rating, games or class."
            )
        )
    rows: dict[tuple[str, str], AdjustmentRow] = {}
    for line, texts in table.rows(*COLUMNS):
        try:
            row = _row(line, *texts)
        except Refusal as fault:
            table.add_error(fault.cause, line)
            continue
        first = rows.setdefault((row.member_id, row.moment), row)
        if first is not row:
            table.add_error(adjusted_twice(row, first), line)
    if not rows:
        refuse_together(table.findings)
        raise Refusal(say("This file lists no adjustments."))
    return list(rows.values()), table.findings


def adjusted_twice(row: AdjustmentRow, first: AdjustmentRow) -> Message:
    return say(
        "Player {id} is also adjusted on line {other}. Make one row of the two.",
        id=row.member_id,
        other=first.line,
    )


def _row(line: int, *texts: str) -> AdjustmentRow:
    member_id, rating, games, rating_class, reason, moment = texts
    row = AdjustmentRow(
        cells.read_id(member_id),
        None if rating.lower() in cells.BLANKS else cells.read_rating(rating) or 0,
        cells.read_game_count(games),
        "" if rating_class.lower() in cells.BLANKS else cells.read_class(rating_class),
        cells.read_text(reason, LONGEST_REASON),
        MOMENTS.get(fold(moment) or "after", ""),
        line,
    )
    if not row.member_id or not row.reason:
        raise Refusal(say("Each adjustment needs a player's id and a reason."))
    if row.rating is None and row.games is None and not row.rating_class:
        raise Refusal(say("Give a rating, a game count or a class."))
    if not row.moment:
        raise Refusal(say("“{text}” is not a moment. Write before or after.", text=moment[:40]))
    return row
