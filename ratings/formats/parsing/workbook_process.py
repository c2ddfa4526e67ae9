"""A script: a workbook on standard input, its sheets as CSV texts in JSON on standard output.

The library lays a sheet out as one rectangle, and ends the whole process if that does not fit in
memory. One stray cell in a far corner is enough, so it runs here, in a process with a cap.
"""

import csv
import io
import json
import sys
from contextlib import suppress
from datetime import date

from python_calamine import CalamineSheet, CalamineWorkbook, SheetVisibleEnum

TOO_LARGE = 3
BYTES_PER_CELL = 64


def cell_text(value: object) -> str:
    if isinstance(value, float) and value.is_integer():
        return str(int(value))
    if isinstance(value, date):
        return value.isoformat()[:10]
    return " ".join(str(value).splitlines())


def sheet_text(sheet: CalamineSheet) -> str:
    text = io.StringIO()
    csv.writer(text).writerows(map(cell_text, row) for row in sheet.iter_rows())
    return text.getvalue()


def main(memory: int) -> None:
    with suppress(ImportError, ValueError, OSError):  # Not every system has such caps.
        import resource

        resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
        resource.setrlimit(resource.RLIMIT_AS, (memory, memory))
    workbook = CalamineWorkbook.from_filelike(io.BytesIO(sys.stdin.buffer.read()))
    sheets = []
    for about in workbook.sheets_metadata:
        if about.visible != SheetVisibleEnum.Visible:
            continue
        sheet = workbook.get_sheet_by_name(about.name)
        if sheet.total_height * sheet.width * BYTES_PER_CELL > memory:
            sys.exit(TOO_LARGE)
        if sheet.height:
            sheets.append((about.name, sheet_text(sheet)))
    json.dump(sheets, sys.stdout)


if __name__ == "__main__":
    main(int(sys.argv[1]))
