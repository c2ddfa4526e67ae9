"""Ask which column is meant where two could be, and their headings do not settle it."""

from collections.abc import Iterable, Sequence
from typing import TYPE_CHECKING

from ratings.formats.parsing.header_row import column_of
from ratings.formats.parsing.headings import WEAK_IDS, Headings, heading_key
from ratings.formats.parsing.table_layout import ColumnsNeeded
from ratings.words import say

if TYPE_CHECKING:
    from ratings.formats.parsing.table import HeadedGrid

WHICH_RATING = say("Several columns may hold the rating. Say which one is meant.")
WHICH_ID = say("Several columns may hold the id. Say which one is meant.")


def refuse_rivals(table: "HeadedGrid", headings: Headings) -> None:
    """Refuse a heading that stands twice, and two known headings for one rating or one id."""
    keys = [heading_key(cell) for cell in table.header.cells]
    for role, place in table.columns.items():
        if role.partition("#")[0] in table.layout.roles:
            continue
        free = [at for at in range(len(keys)) if at == place or at not in table.named]
        if len(twins := [at for at in free if keys[at] == keys[place]]) > 1:
            cause = say(
                "Two columns are headed “{heading}”. Say which one is meant.",
                heading=table.header.cells[place][:40],
            )
            raise ColumnsNeeded(cause, table.header.line, tuple(twins), role)
        if role.endswith(("rating", "id")):
            spellings = set(headings[role]) - (set() if keys[place] in WEAK_IDS else WEAK_IDS)
            refuse_choice(table, role, place, (at for at in free if keys[at] in spellings))


def refuse_choice(table: "HeadedGrid", role: str, place: int, others: Iterable[int]) -> None:
    """Ask about the others, unless they are empty, count the rows or repeat the first column."""
    own = column_of(table.top, place)
    rivals = [
        at
        for at in others
        if (cells := column_of(table.top, at)) and cells != own and not counts_rows(cells)
    ]
    if rivals:
        places = tuple(sorted({place, *rivals}))
        cause = say(
            "{question} They are headed: {headings}.",
            question=WHICH_RATING if role.endswith("rating") else WHICH_ID,
            headings=", ".join(f"“{table.header.cells[at][:40]}”" for at in places[:10]),
        )
        raise ColumnsNeeded(cause, table.header.line, places, role)


def counts_rows(cells: Sequence[str]) -> bool:
    return all(cell.rstrip(".") == str(row) for row, cell in enumerate(cells, 1))
