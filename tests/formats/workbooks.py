"""Workbooks and zip files, made for the tests."""

import io
from zipfile import ZIP_DEFLATED, ZipFile

from xlsxwriter import Workbook


def xlsx(*sheets, far_cell=None):
    out = io.BytesIO()
    with Workbook(out, {"in_memory": True, "default_date_format": "mm/dd/yy"}) as workbook:
        for rows in sheets:
            sheet = workbook.add_worksheet()
            for number, row in enumerate(rows):
                sheet.write_row(number, 0, row)
            if far_cell:
                sheet.write(far_cell, "stray")
    return out.getvalue()


def zipped(files):
    out = io.BytesIO()
    with ZipFile(out, "w", ZIP_DEFLATED) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return out.getvalue()


def ods(rows, rows_repeated=1, columns_repeated=1):
    cell = (
        f'<table:table-cell table:number-columns-repeated="{columns_repeated}" '
        'office:value-type="string"><text:p>{}</text:p></table:table-cell>'
    )
    row = f'<table:table-row table:number-rows-repeated="{rows_repeated}">{{}}</table:table-row>'
    body = "".join(row.format("".join(map(cell.format, cells))) for cells in rows)
    content = (
        '<office:document-content><office:body><office:spreadsheet><table:table table:name="One">'
        f"{body}</table:table></office:spreadsheet></office:body></office:document-content>"
    )
    return zipped(
        {
            "mimetype": "application/vnd.oasis.opendocument.spreadsheet",
            "META-INF/manifest.xml": "<manifest:manifest/>",
            "content.xml": content,
        }
    )
