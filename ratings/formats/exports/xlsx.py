"""A rating list as a workbook, which reads back as a players file."""

import re
from collections.abc import Iterable, Sequence
from datetime import date
from decimal import Decimal
from typing import IO

from xlsxwriter import Workbook
from xlsxwriter.exceptions import FileCreateError
from xlsxwriter.worksheet import Worksheet

from ratings.formats.exports.csv import HEADER, list_cells
from ratings.formats.exports.row import ListRow
from ratings.words import Refusal, say

WIDTHS = {"name": 32, "club": 26}
MOST_ROWS = 1_048_575
LONGEST_SHEET_NAME, LONGEST_HEADER = 31, 250
_NOT_IN_SHEET_NAME = re.compile(r"[\[\]:*?/\\'\0-\x1f]")


def write_list_xlsx(
    rows: Iterable[ListRow],
    out: IO[bytes],
    title: str = "",
    further: Sequence[str] = (),
    heading: str = "",
) -> None:
    """Write the workbook. `heading` is printed above each page, and takes no row."""
    try:
        _write_workbook(rows, out, title, further, heading)
    except FileCreateError as error:
        raise OSError(*error.args) from error  # Its temporary files found no room.


def _write_workbook(
    rows: Iterable[ListRow], out: IO[bytes], title: str, further: Sequence[str], heading: str
) -> None:
    header = (*HEADER, *further)
    with Workbook(out, {"constant_memory": True, "default_date_format": "yyyy-mm-dd"}) as workbook:
        workbook.set_properties({"title": title})
        name = _NOT_IN_SHEET_NAME.sub(" ", title)[:LONGEST_SHEET_NAME].strip()
        sheet = workbook.add_worksheet(name or None)
        sheet.set_header(f"&L{_as_page_header(heading)}" if heading else "")
        signed = workbook.add_format({"num_format": "+0;-0;0"})
        for place, column in enumerate(header):
            width = WIDTHS.get(column, max(len(column) + 4, 11))
            sheet.set_column(place, place, width, signed if column == "change" else None)
        sheet.write_row(0, 0, header, workbook.add_format({"bold": True, "bottom": 1}))
        sheet.freeze_panes(1, 0)
        number = 0
        for number, row in enumerate(rows, 1):
            if number > MOST_ROWS:
                raise Refusal(say("This list is too long for a workbook. Use the CSV file."))
            _write_row(sheet, number, list_cells(row, further))
        sheet.autofilter(0, 0, number, len(header) - 1)


def _as_page_header(text: str) -> str:
    """Escape what Excel would take for a code, and cut it to the length that Excel allows."""
    plain = "".join(letter if letter.isprintable() else " " for letter in text).replace("&[", "& [")
    return plain[: LONGEST_HEADER - plain.count("&", 0, LONGEST_HEADER)].replace("&", "&&")


def _write_row(sheet: Worksheet, number: int, cells: list[object]) -> None:
    for place, value in enumerate(cells):
        if isinstance(value, int | float | Decimal):
            sheet.write_number(number, place, float(value) if isinstance(value, Decimal) else value)
        elif isinstance(value, date):
            sheet.write_datetime(number, place, value)
        elif value:
            sheet.write_string(number, place, _not_markup(str(value)))


def _not_markup(text: str) -> str:
    """Pad text between <r> tags, which XlsxWriter would copy unescaped as rich text."""
    return f"{text} " if text.startswith("<r>") and text.endswith("</r>") else text
