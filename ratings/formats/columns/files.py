"""Survey any file that holds a table, and show its first rows as a layout reads them."""

import io

from ratings.formats.columns.as_read import FirstRows, rows_as_read
from ratings.formats.columns.survey import Survey, survey_grids
from ratings.formats.limits import NO_LIMITS, Limits, check_size
from ratings.formats.members.belgian import is_belgian_list
from ratings.formats.members.fide import is_fide_list
from ratings.formats.parsing.archives import unzipped
from ratings.formats.parsing.grid import Grid, read_grids
from ratings.formats.parsing.table_layout import AS_FOUND, TableLayout
from ratings.formats.results.own_formats import own_reader
from ratings.words import Refusal


def survey_table(
    data: bytes, purpose: str, layout: TableLayout = AS_FOUND, limits: Limits = NO_LIMITS
) -> Survey | None:
    """Return what to ask about the file, or None if it is no table.

    `purpose` is one of `kinds.PURPOSES`.
    """
    return survey_grids(table_grids(data, limits, layout.encoding), purpose, layout)


def first_rows(data: bytes, layout: TableLayout, limits: Limits = NO_LIMITS) -> FirstRows:
    """Return the first rows as the layout, which must name its kind, reads them."""
    return rows_as_read(table_grids(data, limits, layout.encoding), layout)


def table_grids(data: bytes, limits: Limits, encoding: str = "") -> list[Grid]:
    """Return the file's sheets, or none if it is unreadable or in a format of its own."""
    try:
        check_size(limits, size=len(data))
        if is_fide_list(io.BytesIO(data)):
            return []
        with unzipped(io.BytesIO(data), limits) as (content, packed):
            data = content.read(packed.file_size) if packed else data
        grids = [] if is_belgian_list(data) else read_grids(data, limits, encoding)
        if grids and not grids[0].sheet:
            text = grids[0].text.replace("\r\n", "\n").replace("\r", "\n")
            if own_reader(text):
                return []
        return [grid for grid in grids if grid.top]
    except Refusal:
        return []
