"""Find a players table, and settle which of its columns hold the id and the list's own rating."""

from collections.abc import Sequence, Set
from contextlib import suppress

from ratings.formats.columns.kinds import kinds_for
from ratings.formats.members.columns import (
    has_bare_ids,
    has_names,
    only_counts_rows,
    unread_columns,
    why_no_players,
)
from ratings.formats.members.names_alone import tables_of_names
from ratings.formats.parsing.cells import read_rating
from ratings.formats.parsing.grid import Grid
from ratings.formats.parsing.header_row import column_of
from ratings.formats.parsing.headings import (
    FEDERATION_WORDS,
    PLAYERS,
    RATING_WORDS,
    heading_key,
    heading_words,
)
from ratings.formats.parsing.named_columns import chosen_grids
from ratings.formats.parsing.rivals import counts_rows, refuse_choice
from ratings.formats.parsing.table import HeadedGrid, find_table
from ratings.formats.parsing.table_layout import ColumnsNeeded, TableLayout
from ratings.words import Refusal, say

ID_ENDINGS = ("id", "nr", "number", "nummer", "numero", "code")
NOT_OF_A_PERSON = ("post", "zip", "country", "land", "clubcode", "phone", "tel", "gsm")
"""A code or number whose heading starts so is no member's id."""
INTERNATIONAL = frozenset({"fide", "int", "intl", "international", "internationale", "fmjd"})
NATIONAL = FEDERATION_WORDS | {"nat", "national", "nationale", "nationaal"}
_ASIDE = (
    "rapid rapide blitz snel bullet previous prev old last vorige oude ancien precedent alt "
    "change diff gain peak max best date datum year class k games"
)
ASIDE = frozenset(_ASIDE.split())
"""Words that make a rating column another than the member's present one."""
SWISS_MANAGER_HEADINGS = {"rtgnat", "rtgn"}
"""Under these, a federation's list for Swiss-Manager has its own ratings."""


def find_players_tables(
    grids: Sequence[Grid], layout: TableLayout, *, ids_optional: bool = False
) -> list[HeadedGrid]:
    """Return the sheets that list players. The first has its columns settled, to be read."""
    kinds_for("members", layout)
    grids = chosen_grids(grids, layout)
    tables = [table for grid in grids if (table := find_table(grid, PLAYERS, _suffices, layout))]
    if not tables and ids_optional:
        tables = tables_of_names(grids, layout)
    if not tables:
        raise ColumnsNeeded(why_no_players(grids))
    if not layout.complete:
        _refuse_row_count(tables[0])
        if "rating" not in dict(layout.columns):
            _settle_rating(tables[0])
    return tables


def _suffices(columns: Set[str]) -> bool:
    return "id" in columns and has_names(columns)


def _refuse_row_count(table: HeadedGrid) -> None:
    """Ask if the ids only count the rows, while an unread column is headed like an id."""
    if has_bare_ids(table) and counts_rows(column_of(table.top, table.columns["id"])):
        keys = [heading_key(cell) for cell in table.header.cells]
        others = [at for at in unread_columns(table) if keys[at].endswith(ID_ENDINGS)]
        if others := [at for at in others if not keys[at].startswith(NOT_OF_A_PERSON)]:
            places = tuple(sorted((table.columns["id"], *others)))
            raise ColumnsNeeded(only_counts_rows(table), table.header.line, places, "id")


def _settle_rating(table: HeadedGrid) -> None:
    """Without a plain rating column, take the only other one that is not FIDE's. Never guess."""
    headings, columns = table.header.cells, table.columns
    words = {at: heading_words(headings[at]) for at in _other_ratings(table)}
    national = [at for at in words if words[at] & NATIONAL and not words[at] & ASIDE]
    if "rating" in columns:
        # “Elo” beside “Elo KBSB” may well be FIDE's.
        refuse_choice(table, "rating", columns["rating"], national)
        return
    places = [at for at in words if not words[at] & ASIDE] or list(words)
    if not places:
        return
    place = max(places, key=lambda at: not counts_rows(column_of(table.top, at)))
    refuse_choice(table, "rating", place, places)
    if columns.get("national_rating") == place:
        del columns["national_rating"]
    columns["rating"] = place
    if heading_key(headings[place]) not in SWISS_MANAGER_HEADINGS:
        cause = say(
            "The column “{heading}” was taken for the rating on your own list.",
            heading=headings[place][:40],
        )
        table.warn(cause, table.header.line)


def _other_ratings(table: HeadedGrid) -> list[int]:
    """Return the columns that may hold the list's own rating under a heading with more words."""
    headings, columns = table.header.cells, table.columns
    places = [
        at
        for at in unread_columns(table)
        if heading_words(headings[at]) & RATING_WORDS
        and not heading_words(headings[at]) & INTERNATIONAL
        and heading_key(headings[at]) not in PLAYERS["rating"]
        and _may_hold_ratings(column_of(table.top, at))
    ]
    national = columns.get("national_rating")
    if national is None or national in table.named:
        return places
    # The documented headings mean what they say: an outside rating, beside the list's own.
    beside_rating = "rating" in columns and heading_key(headings[columns["rating"]]) == "rating"
    spelt = heading_key(headings[national]) if beside_rating else headings[national].lower()
    return places if spelt in ("national_rating", "nationalrating") else [national, *places]


def _may_hold_ratings(cells: Sequence[str]) -> bool:
    for cell in cells:
        with suppress(Refusal):
            read_rating(cell)
            return True
    return not cells
