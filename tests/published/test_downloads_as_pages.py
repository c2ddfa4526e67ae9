"""Each download that a page links to holds that page's rows, in its order."""

import csv
import html
import io
import random
import re
import shutil
import subprocess
import zipfile
from datetime import date
from urllib.parse import urlencode

import pytest
from python_calamine import CalamineWorkbook

from ratings.base.jobs import run_waiting_jobs
from ratings.formats.adjustments_table import AdjustmentRow
from ratings.formats.members.fide import read_fide_list
from ratings.formats.members.reading import read_members
from ratings.lists import export
from ratings.lists.publish.publishing import publish
from ratings.lists.settings.adjusting import adjust
from ratings.players.memberships import transfer
from ratings.players.models import Club
from ratings.published.downloads import keeping
from ratings.published.downloads.list_files import CONTENT_TYPES
from ratings.published.list_table import IN_LIST_ORDER, ORDERS
from tests.builders import APRIL, member, open_with, play
from tests.public.pages import markup_of, rows_of
from tests.published.files import download

LIST = "/lists/national/"
CHOICES = {
    "club": ["101", "202", "club 303"],
    "region": ["North", "south"],
    "federation": ["NED", "fra"],
    "class": ["A", "C", "Expert"],
    "sex": ["F", "M"],
    "age": ["u20", "s50"],
    "status": ["established", "unrated"],
}
ID_COLUMNS = {"csv": "id", "xlsx": "id", "swiss-manager": "ID_No", "sevilla": "id"}
needs_pdftotext = pytest.mark.skipif(not shutil.which("pdftotext"), reason="no pdftotext")


@pytest.fixture
def crowd(national, monkeypatch):
    """Forty players with tied ratings. Some are hidden, unrated or without a club."""
    monkeypatch.setattr(export, "PIECE", 7)
    chance = random.Random(1)
    players = [
        member(
            f"{chance.choice('ABCDE')}{chr(97 + number % 26)}{'xy'[number // 26]}sen, Kim",
            str(1000 + number),
            chance.choice(["101", "202", "303", None]),
            sex=chance.choice("FM"),
            birth_year=chance.choice([1950, 1990, 2010]),
            federation=chance.choice(["NED", "FRA"]),
            hidden=number % 9 == 0,
        )
        for number in range(40)
    ]
    Club.objects.update(region="North")
    Club.objects.filter(code="202").update(region="South")
    open_with(national, {each: chance.choice([1650, 1700, 1950, 2250]) for each in players[:34]})
    for _ in range(12):
        play(*chance.sample(players[:34], 2))
    publish(national, APRIL)
    return players


def pdf_lines(content):
    text = subprocess.check_output(["pdftotext", "-layout", "-", "-"], input=content).decode()
    return [" ".join(line.split()) for line in text.splitlines()]


def ids_on(client, address):
    body = markup_of(client, address).partition("<tbody>")[2].partition("</tbody>")[0]
    return re.findall(r'href="/players/(\d+)/"', body)


def ids_in(content, kind):
    """The ids of those who are named, in the file's order."""
    if kind == "pdf":
        return re.findall(r", [A-Z]\w+ (\d+)", "\n".join(pdf_lines(content)))
    if kind in ("txt", "xml"):
        return [row.fide_id for row in read_fide_list(io.BytesIO(content))]
    if kind == "zip":
        return [row.member_id for row in read_members(content)[0]]
    if kind == "xlsx":
        header, *rows = (
            CalamineWorkbook.from_filelike(io.BytesIO(content)).get_sheet_by_index(0).to_python()
        )
    else:
        text = content.decode("utf-8-sig")
        header, *rows = csv.reader(io.StringIO(text), delimiter=";" if ";" in text[:80] else ",")
    column = header.index(ID_COLUMNS[kind])
    return [row[column] for row in rows if row[column]]


def downloads_at(client, address):
    links = map(html.unescape, re.findall(r'href="(.*?)"', markup_of(client, address)))
    found = (re.fullmatch(r"/(?:lists|clubs)/[^?]*\.([a-z-]+)(\?.*)?", link) for link in links)
    return {match[1]: match[0] for match in found if match and match[1] in CONTENT_TYPES}


@needs_pdftotext
def test_every_download_equals_its_page_under_any_filter_and_order(client, crowd):
    chance, compared = random.Random(2), 0
    for number, sort in enumerate([*ORDERS, *IN_LIST_ORDER] * 2):
        names = chance.sample(sorted(CHOICES), number // 8)
        query = {name: chance.choice(CHOICES[name]) for name in names} | {"sort": sort}
        address = f"{LIST}?{urlencode(query)}"
        rows, ids = rows_of(client, address), ids_on(client, address)
        files = downloads_at(client, address)
        assert set(files) == (set(CONTENT_TYPES) if rows else set()), address
        if not ids:
            continue
        compared += 1
        contents = {kind: download(client, link) for kind, link in files.items()}
        # The Belgian list is a table that is keyed by id, and so has no order.
        assert sorted(ids_in(contents.pop("zip"), "zip")) == sorted(ids), address
        for kind, content in contents.items():
            assert ids_in(content, kind) == ids, (address, kind)
        written = csv.DictReader(io.StringIO(contents["csv"].decode("utf-8-sig")))
        assert [(row["name"], row["rating"] or "–", row["class"]) for row in written] == [
            (row[1], row[3], row[6]) for row in rows
        ], address
        printed = [line for line in pdf_lines(contents["pdf"]) if re.search("Kim|Anonymous", line)]
        for line, row in zip(printed, rows, strict=True):
            assert line.startswith(f"{row[0]} {row[1]}".removeprefix("– ")), address
    assert compared > 16


@needs_pdftotext
def test_a_file_names_its_selection(client, cast):
    query, heading = (
        "?club=202&sex=M&sort=-name",
        "Club: Club 202 · Sex: male · By name, from Z to A",
    )
    assert heading in pdf_lines(download(client, f"{LIST}latest.pdf{query}"))
    response = client.get(f"{LIST}latest.xlsx{query}")
    sheet = zipfile.ZipFile(io.BytesIO(response.content)).read("xl/worksheets/sheet1.xml")
    assert heading in sheet.decode()
    name = "national-2024-04-01-202-sex-m-sort-name-descending.xlsx"
    assert response["Content-Disposition"] == f'attachment; filename="{name}"'


@needs_pdftotext
def test_the_file_of_an_edition_says_when_it_has_been_corrected(client, cast):
    first = "Rating list of 1 April 2024, edition 1"
    assert first in pdf_lines(download(client, f"{LIST}latest.pdf"))
    adjust(cast.national, APRIL, AdjustmentRow("1", 1900, None, "", "Why", "after", 1), None)
    publish(cast.national, APRIL, reason="An adjustment")
    old = pdf_lines(download(client, f"{LIST}2024-04-01.pdf?edition=1"))
    assert f"{first} (corrected since)" in old
    new = pdf_lines(download(client, f"{LIST}latest.pdf"))
    assert "Rating list of 1 April 2024, edition 2" in new


def test_a_filter_stays_text_in_a_workbooks_heading(client, cast):
    content = download(client, f"{LIST}latest.xlsx?{urlencode({'region': chr(1) + '&[Picture]<'})}")
    sheet = zipfile.ZipFile(io.BytesIO(content)).read("xl/worksheets/sheet1.xml").decode()
    assert "Region:  &amp;&amp; [Picture]&lt;" in sheet


@pytest.mark.parametrize("query", ["sex=x", "sort=games", "class=%00"])
def test_what_a_page_refuses_its_download_refuses(client, cast, query):
    assert client.get(f"{LIST}?{query}").status_code == 400
    assert client.get(f"{LIST}latest.csv?{query}").status_code == 400


@pytest.mark.parametrize("kind", ["xlsx", "csv"])
def test_a_long_selection_keeps_its_filter_and_order(client, cast, monkeypatch, kind):
    monkeypatch.setattr(keeping, "MOST_BUILT_AT_ONCE", 2)
    address = f"{LIST}latest.{kind}?sex=M&sort=name"
    client.get(address).getvalue()
    run_waiting_jobs()
    assert ids_in(download(client, address), kind) == ["4", "2", "3"]
    assert ids_in(download(client, f"{LIST}latest.{kind}?sex=F&sort=-name"), kind) == ["5", "1"]


@needs_pdftotext
@pytest.mark.parametrize(
    ("day", "ids"),
    [("2023-06-01", "1 2"), ("2024-04-30", "2 1"), ("2024-05-01", "4 1"), ("2024-05-10", "4 1 6")],
)
def test_a_clubs_files_hold_its_members_of_that_day(client, cast, day, ids):
    home, away = Club.objects.order_by("code")
    transfer(cast.dirk, home, date(2024, 5, 1), None)
    transfer(cast.bert, away, date(2024, 5, 1), None)
    member("Nieuw, Noor", "6", home, start=date(2024, 5, 10))
    member("Stil, Sam", "7", home, hidden=True)
    address = f"/clubs/101/?day={day}"
    assert ids_on(client, address) == ids.split()
    files = {kind: download(client, link) for kind, link in downloads_at(client, address).items()}
    assert {kind: ids_in(content, kind) for kind, content in files.items()} == dict.fromkeys(
        ["pdf", "xlsx", "csv"], ids.split()
    )
    ratings = [str(row.rating or "–") for row in read_members(files["xlsx"])[0]]
    assert ratings == [row[1] for row in rows_of(client, address)]
    assert any(line.startswith("Members on ") for line in pdf_lines(files["pdf"]))
