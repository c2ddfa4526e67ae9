"""What a table has in common with next week's: its headings, or else its shape."""

from ratings.formats.parsing.grid import Grid
from ratings.formats.parsing.header_row import (
    RESULT_WORDS,
    WIDEST,
    column_of,
    filled,
    guess_header,
    usual_content,
    width_of,
)
from ratings.formats.parsing.headings import heading_key


def grid_signature(grid: Grid, *, any_order: bool = False) -> str:
    """Return the signature. `any_order` holds only where the headings tell all columns apart."""
    if header := guess_header(grid):
        keys = heading_keys(header.cells)
        apart = all(keys) and len(set(keys)) == len(keys)
        return "headings:" + ",".join(sorted(keys) if any_order and apart else keys)
    rows = [row for row in grid.top if filled(row) > 1] or grid.top
    columns = range(min(width_of(grid), WIDEST))
    return "shape:" + ",".join(shape_of(column_of(rows, at)) for at in columns)


def heading_keys(headings: list[str]) -> list[str]:
    """Return the headings in one spelling, up to the last that is filled."""
    keys = [heading_key(cell) or cell for cell in headings]
    while keys and not keys[-1]:
        keys.pop()
    return keys


def shape_of(cells: list[str]) -> str:
    """Return `date`, `name`, or `short` for numbers and results. Empty for no cells."""
    content = usual_content(["0" if RESULT_WORDS.fullmatch(cell) else cell for cell in cells])
    return {"text": "name", "figure": "short"}.get(content, content)
