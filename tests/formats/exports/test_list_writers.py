import io
import shutil
import subprocess

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from ratings.formats.exports.belgian import write_belgian_list
from ratings.formats.exports.fide import write_fide_txt, write_fide_xml
from ratings.formats.exports.pdf import write_list_pdf
from ratings.formats.exports.row import ListRow
from ratings.formats.exports.xlsx import write_list_xlsx
from ratings.formats.members.fide import read_fide_list
from ratings.formats.members.reading import read_members
from tests.formats.tables import ROWS, csv_of, written

RATINGS = [("7", 1650), ("B8", 1500), ("9", None)]


def test_the_csv_keeps_text_as_text_and_numbers_as_numbers():
    header, first, *_ = csv_of(ROWS).decode().splitlines()
    assert header.startswith("rank,id,name,club,rating,change,games,period_games,class,status,")
    assert first.startswith("1,7,'=1+1,401,1650,-12,12,3,C,provisional,17200,5.5,1662,2025-03-01,")


@pytest.mark.parametrize(
    "data", [csv_of(ROWS), written(write_list_xlsx, title="A/B: [x]")], ids=[1, 2]
)
def test_a_list_reads_back_as_a_players_file(data):
    members, findings = read_members(data)
    assert findings == []
    for row, member in zip(ROWS, members, strict=True):
        for field in set(ListRow._fields) - {"rank", "change", "period_games", "rating_fraction"}:
            assert (getattr(member, field) or None) == (getattr(row, field) or None), field


@settings(derandomize=True, max_examples=150, deadline=None)
@given(st.text("'=+-@\",;|aé1", min_size=1, max_size=8))
def test_any_name_reads_back_unchanged(name):
    [member], _ = read_members(csv_of([ListRow(1, "1", name)]))
    assert member.name == name


@pytest.mark.parametrize(
    ("write", "name"), [(write_fide_txt, "Kuznetsov, Zoe"), (write_fide_xml, "Кузнецов, Zoë")]
)
def test_the_fide_layouts_read_back(write, name):
    text = "".join(write([*ROWS, ListRow(3, "", "Hidden")]))
    members = list(read_fide_list(io.BytesIO(text.encode())))
    assert [(member.fide_id, member.fide_rating) for member in members] == RATINGS
    assert [member.name for member in members] == ["=1+1", name, ROWS[2].name]


def test_the_text_layout_has_fides_columns():
    line = list(write_fide_txt(ROWS))[1]
    assert (line[76:81], line[113:117], line[152:]) == ("BEL F", "1650", "1961  w   \r\n")


def test_the_belgian_list_reads_back():
    data = written(write_belgian_list)
    members, _ = read_members(data)
    assert [(member.member_id, member.rating) for member in members] == RATINGS
    first = members[0]
    assert (first.birth_year, first.opponents_total, first.half_points) == (1961, 17200, 11)
    assert written(write_belgian_list) == data


@pytest.mark.skipif(not shutil.which("pdftotext"), reason="pdftotext is not installed")
def test_the_pdf_prints_every_name_under_the_callers_headings():
    rows = ROWS + [ListRow(n, str(n), f"丁 {n}") for n in range(10, 48)]
    headings = {"name": "Naam", "change": "Verschil"}
    data = written(write_list_pdf, rows, title="Élite <i>", headings=headings)
    text = subprocess.run(["pdftotext", "-", "-"], input=data, capture_output=True).stdout.decode()
    first, second, _ = text.split("\f")
    for expected in ("Élite <i>", "Naam", "=1+1", "Кузнецов, Zoë", "<b>x</b>", "−12", "+7"):
        assert expected in first
    assert "Verschil" in second
    assert "Ding 47" in second


def test_an_empty_list_is_still_a_document():
    data = written(write_list_pdf, [], title="Empty", headings={"name": "Name"})
    assert data.count(b"/Type /Page\n") == 1
