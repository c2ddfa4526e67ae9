"""A rating list as a workbook, which reads back as a players file."""

import re
from collections.abc import Iterable
from datetime import date
from typing import IO

from xlsxwriter import Workbook
from xlsxwriter.worksheet import Worksheet

from ratings.formats.exports.csv import HEADER, list_cells
from ratings.formats.exports.row import ListRow
from ratings.words import Refusal, say

WIDTHS = {"name": 32, "club": 26}
MOST_ROWS = 1_048_575
LONGEST_SHEET_NAME = 31
_NOT_IN_SHEET_NAME = re.compile(r"[\[\]:*?/\\'\0-\x1f]")


def write_list_xlsx(rows: Iterable[ListRow], out: IO[bytes], title: str = "") -> None:
    with Workbook(out, {"constant_memory": True, "default_date_format": "yyyy-mm-dd"}) as workbook:
        workbook.set_properties({"title": title})
        name = _NOT_IN_SHEET_NAME.sub(" ", title)[:LONGEST_SHEET_NAME].strip()
        sheet = workbook.add_worksheet(name or None)
        signed = workbook.add_format({"num_format": "+0;-0;0"})
        for place, heading in enumerate(HEADER):
            width = WIDTHS.get(heading, max(len(heading) + 4, 11))
            sheet.set_column(place, place, width, signed if heading == "change" else None)
        sheet.write_row(0, 0, HEADER, workbook.add_format({"bold": True, "bottom": 1}))
        sheet.freeze_panes(1, 0)
        number = 0
        for number, row in enumerate(rows, 1):
            if number > MOST_ROWS:
                raise Refusal(say("This list is too long for a workbook. Use the CSV file."))
            _write_row(sheet, number, row)
        sheet.autofilter(0, 0, number, len(HEADER) - 1)


def _write_row(sheet: Worksheet, number: int, row: ListRow) -> None:
    for place, value in enumerate(list_cells(row)):
        if isinstance(value, int | float):
            sheet.write_number(number, place, value)
        elif isinstance(value, date):
            sheet.write_datetime(number, place, value)
        elif value:
            sheet.write_string(number, place, _not_markup(str(value)))


def _not_markup(text: str) -> str:
    """Pad text between <r> tags, which XlsxWriter would copy unescaped as rich text."""
    return f"{text} " if text.startswith("<r>") and text.endswith("</r>") else text
