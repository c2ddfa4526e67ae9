from datetime import date

import pytest

from ratings.formats.limits import MEGABYTE, Limits
from ratings.formats.parsing.grid import read_grids
from ratings.formats.parsing.text import decode
from ratings.words import Refusal
from tests.formats.workbooks import ods, xlsx, zipped


def rows_of(data, **limits):
    [grid] = read_grids(data, Limits(**limits))
    return list(grid)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_a_table_full_of_symbols_is_text(encoding):
    text = "white|black|result\n" + "Weiß|2|½-½\n" * 40
    assert decode(text.encode(encoding)) == text


def test_binary_data_is_not_text():
    with pytest.raises(Refusal, match="cannot be read as text"):
        decode(bytes(range(256)))


@pytest.mark.parametrize("separator", ";\t|")
@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r"])
def test_the_header_decides_the_separator(separator, line_end):
    lines = ["Members, by name, in May", "", f"id{separator}name", f"1{separator} Aerts, An, jr "]
    assert rows_of(line_end.join(lines).encode())[1:] == [
        (3, ["id", "name"]),
        (4, ["1", "Aerts, An, jr"]),
    ]


def test_lines_are_counted_through_a_cell_of_two_lines():
    assert [row.line for row in rows_of(b'a,b\n1,"x\ny"\n,\n2,z\n')] == [1, 2, 5]


def test_an_open_quotation_does_not_swallow_the_rest():
    with pytest.raises(Refusal, match="Line 2: A quotation mark is never closed"):
        rows_of(b'id,name\n1,"Aerts\n2,Baert\n')


def test_a_workbook_gives_text_and_row_numbers():
    data = xlsx([[], ["a", "b\nc", "d"], [], [12.0, date(2025, 3, 1), 5.5]])
    assert rows_of(data) == [(2, ["a", "b c", "d"]), (4, ["12", "2025-03-01", "5.5"])]


def test_ods():
    assert rows_of(ods([["id", "name"], ["1", "Zoë"]])) == [(1, ["id", "name"]), (2, ["1", "Zoë"])]


@pytest.mark.parametrize(
    "data",
    [
        xlsx([["a"]], far_cell="XFD1048576"),
        xlsx([["a"]], far_cell="Z1000000"),
        ods([["a"]], rows_repeated=1_000_000, columns_repeated=10_000),
        b"\xd0\xcf\x11\xe0" + bytes(600),
    ],
    ids=["far corner", "far row", "repeated", "broken xls"],
)
def test_a_workbook_that_cannot_be_laid_out_is_refused(data):
    with pytest.raises(Refusal, match="workbook cannot be read"):
        rows_of(data)


def test_a_zip_bomb_is_refused_unopened():
    with pytest.raises(Refusal, match="limit of 1 MB"):
        rows_of(zipped({"xl/sheet.xml": bytes(2 * MEGABYTE)}), unpacked_bytes=MEGABYTE)


def test_other_zip_files_are_refused():
    with pytest.raises(Refusal, match="not a workbook"):
        rows_of(zipped({"word/document.xml": "x"}))
    with pytest.raises(Refusal, match="damaged"):
        rows_of(xlsx([["a"]])[:-40])


def test_a_line_wider_than_any_spreadsheet_is_refused():
    with pytest.raises(Refusal, match="Line 2: This line has too many cells"):
        rows_of(b"id,name\n" + b"a," * 20_000)


@pytest.mark.parametrize("name", ["教拷刊浪" * 3, "Гену Зидозе", "Ødegård, Šárka", "王皓"])
def test_a_short_file_in_utf_8_is_never_taken_for_another_encoding(name):
    text = f'id,name,club,rating\n1,{name},101,1712\n2,"Baert, Bo",102,1540\n'
    assert decode(text.encode()) == text
