"""Empty tables to download and fill in. They hold no example row, which could be left in."""

import io

from xlsxwriter import Workbook

from ratings.formats.exports.csv import write_csv

BLANK_TABLES = {
    "games": "date white black result round tournament white_rating black_rating",
    "placings": "date game player place tournament",
    "players": (
        "id name club member_from member_until birth_year sex federation title rating games class "
        "peak_rating last_played fide_id fide_rating national_rating opponents_total points"
    ),
    "adjustments": "id rating games class reason moment",
}
DATES = {"date", "member_from", "member_until", "last_played"}
WIDE = {"white", "black", "player", "name", "club", "tournament", "reason"}
CHOICES = {
    "result": ["1-0", "0-1", "1/2-1/2", "2-0", "1-1", "0-2", "1-0F", "0-1F"],
    "sex": ["M", "F"],
    "moment": ["before", "after"],
}
ROWS_WITH_CHOICES = 5000


def blank_csv(kind: str) -> bytes:
    """Return the header row as CSV, with a BOM so that spreadsheets keep it in UTF-8."""
    return "".join(write_csv(BLANK_TABLES[kind].split(), ())).encode("utf-8-sig")


def blank_xlsx(kind: str) -> bytes:
    """Return a blank workbook of text cells, so that 1-1 is no date and 007 keeps its zeros."""
    out = io.BytesIO()
    with Workbook(out, {"in_memory": True}) as workbook:
        sheet = workbook.add_worksheet(kind)
        text, day = (workbook.add_format({"num_format": code}) for code in ("@", "yyyy-mm-dd"))
        bold = workbook.add_format({"bold": True, "bottom": 1})
        for place, heading in enumerate(BLANK_TABLES[kind].split()):
            width = 28 if heading in WIDE else max(len(heading) + 2, 12)
            sheet.set_column(place, place, width, day if heading in DATES else text)
            sheet.write_string(0, place, heading, bold)
            if heading in CHOICES:
                offer = {"validate": "list", "source": CHOICES[heading], "show_error": False}
                sheet.data_validation(1, place, ROWS_WITH_CHOICES, place, offer)
        sheet.freeze_panes(1, 0)
    return out.getvalue()
