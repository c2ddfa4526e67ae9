"""Work out whether a crosstable's opponent numbers mean rows, places or start numbers."""

import re

from ratings.formats.parsing.grid import GridRow
from ratings.formats.results.chart import Cell
from ratings.formats.results.crosstables.cells import Results, cell_of
from ratings.formats.results.crosstables.layout import LEADING_COLUMNS, Layout

_NUMBER = re.compile(r"([0-9]{1,5})(?:[.,]0*)?")


def numbering(
    layout: Layout, rows: list[GridRow], results: list[Results], scale: dict[str, int]
) -> tuple[list[int], bool]:
    """Return the rows' numbers under which most cells agree, and whether no others do as well."""
    candidates = [list(range(1, len(rows) + 1))]
    rounds = {column + step for column in layout.numbered.values() for step in layout.span}
    for at in sorted(set(range(0 if layout.all_play_all else LEADING_COLUMNS)) - rounds):
        found = [_NUMBER.fullmatch("".join(row.cells[at : at + 1])) for row in rows]
        numbers = [int(each[1]) for each in found if each]
        if len(set(numbers) - {0}) == len(rows) and numbers not in candidates:
            candidates.append(numbers)
    if len(candidates) == 1:
        return candidates[0], True
    cells = {
        (round_, row): cell
        for row, each in enumerate(results)
        for round_, (_, written) in each.items()
        if (cell := cell_of(written, scale)) and cell.opponent
    }
    games = [_games(numbers, cells) for numbers in candidates]
    merits = [(len(each), sum(each.values())) for each in games]
    best = merits.index(max(merits))
    rivals = (each for each, merit in zip(games, merits, strict=True) if merit == merits[best])
    return candidates[best], all(each == games[best] for each in rivals)


def _games(
    numbers: list[int], cells: dict[tuple[int, int], Cell]
) -> dict[tuple[int, int, int], bool]:
    """Find each round's rows that name each other, and whether their results and colours fit."""
    row_of = {number: row for row, number in enumerate(numbers)}
    games = {}
    for (round_, row), cell in cells.items():
        other = row_of.get(cell.opponent, row)
        mirror = cells.get((round_, other))
        if other != row and mirror and mirror.opponent == numbers[row]:
            adds_up = (cell.score or 0) + (mirror.score or 0) == 2
            games[round_, row, other] = adds_up and not (cell.colour == mirror.colour != "")
    return games
