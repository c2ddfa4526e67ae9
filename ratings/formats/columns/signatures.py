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


def grid_signature(grid: Grid) -> str:
    if header := guess_header(grid):
        return "headings:" + ",".join(heading_key(cell) or cell for cell in header.cells).rstrip(
            ","
        )
    rows = [row for row in grid.top if filled(row) > 1] or grid.top
    columns = range(min(width_of(grid), WIDEST))
    return "shape:" + ",".join(shape_of(column_of(rows, at)) for at in columns)


def shape_of(cells: list[str]) -> str:
    """Return `date`, `name`, or `short` for numbers and results. Empty for no cells."""
    content = usual_content(["0" if RESULT_WORDS.fullmatch(cell) else cell for cell in cells])
    return {"text": "name", "figure": "short"}.get(content, content)
