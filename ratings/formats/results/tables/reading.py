"""Read a sheet as a table of results of any kind, and ask about results that are unknown."""

import re
from collections.abc import Sequence
from dataclasses import replace

from ratings.formats.columns.kinds import kinds_for
from ratings.formats.columns.signatures import grid_signature
from ratings.formats.event import Event
from ratings.formats.limits import Limits
from ratings.formats.parsing.grid import Grid
from ratings.formats.parsing.named_columns import chosen_grids
from ratings.formats.parsing.scores import plain_result
from ratings.formats.parsing.table import HeadedGrid
from ratings.formats.parsing.table_layout import ColumnsNeeded, TableLayout
from ratings.formats.results.tables.games import find_games_table, read_games_table
from ratings.formats.results.tables.outcomes import unknown_results, why_unknown
from ratings.formats.results.tables.placings import find_placings_table, read_placings_table
from ratings.formats.results.tables.winners import find_winners_table, read_winners_table
from ratings.words import Refusal

FINDERS = {
    "games": find_games_table,
    "placings": find_placings_table,
    "scores": find_placings_table,
    "winners": find_winners_table,
}
READERS = {
    "games": read_games_table,
    "placings": read_placings_table,
    "scores": read_placings_table,
    "winners": read_winners_table,
}
_LIKE_A_SCORE = re.compile(r"[0-9½].*-|-.*[0-9½]")


def find_results_table(grid: Grid, layout: TableLayout) -> HeadedGrid | None:
    """Find the table. Its layout has the kind that it turned out to be."""
    for kind in kinds_for("results", layout):
        try:
            if table := FINDERS[kind.name](grid, replace(layout, kind=kind.name)):
                return table
        except ColumnsNeeded as question:
            question.sheet, question.kind = grid.sheet, kind.name
            raise
    return None


def sheets_to_read(grids: Sequence[Grid], layout: TableLayout) -> list[Grid]:
    """Return the sheets to try. Named columns hold for the first that has them, and its like."""
    grids = chosen_grids(grids, layout)
    if not layout.roles or len(grids) < 2:
        return grids
    first = next((grid for grid in grids if find_results_table(grid, layout)), None)
    return [grid for grid in grids if first and grid_signature(grid) == grid_signature(first)]


def read_table(
    grid: Grid, filename: str, limits: Limits, layout: TableLayout
) -> list[Event] | None:
    """Return the events, or None if the grid is no table of results."""
    table = find_results_table(grid, layout)
    if table is None:
        return None
    try:
        events = READERS[table.layout.kind](grid, filename, limits, table.layout)
    except Refusal as refusal:
        if refusal.line:
            refuse_unknown_results(table, but_a_slip=False)
        raise
    if events and events[0].errors:
        refuse_unknown_results(table, but_a_slip=True)
    return events


def refuse_unknown_results(table: HeadedGrid, *, but_a_slip: bool) -> None:
    """Ask what the results mean. One score such as 1-9 among good ones is a slip, and an error."""
    if table.layout.kind != "games":
        return
    explained = set(map(plain_result, table.layout.results))
    found = unknown_results(table)
    unknown = {text: at for text, at in found.items() if plain_result(text) not in explained}
    if not unknown:
        return
    text = min(unknown, key=lambda each: plain_result(each) in ("0", "1"))
    line, count = unknown[text]
    if but_a_slip and len(unknown) == count == 1 and _LIKE_A_SCORE.search(plain_result(text)):
        return
    question = ColumnsNeeded(why_unknown(text), line, role="result")
    question.sheet, question.kind = table.grid.sheet, "games"
    raise question
