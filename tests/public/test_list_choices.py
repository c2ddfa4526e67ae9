"""A reader's filter, order, edition and day hold wherever they go next."""

import html
import re
from datetime import date

import pytest
from django.core.cache import cache

from ratings.base.models import Federation
from ratings.lists.publish.publishing import publish
from ratings.players.memberships import transfer
from ratings.players.models import Club, Player
from ratings.published.list_filter import ListFilter
from ratings.published.list_table import ListTable
from ratings.published.published_list import list_in_force
from ratings.web.paging import Page
from tests.builders import JULY
from tests.public.pages import markup_of, names_of, text_at

LIST, API = "/lists/national/", "/api/v1/"
BY_CLASS = ["Claes, Dirk", "Maes, Bert", "Lefèvre, An", "Wouters, Cas", "Smet, Els"]


def links_at(client, address):
    return [html.unescape(link) for link in re.findall(r'href="(.*?)"', markup_of(client, address))]


def test_classes_are_sorted_by_strength(client, cast):
    assert names_of(client, f"{LIST}?sort=rating_class") == BY_CLASS
    assert names_of(client, f"{LIST}?sort=-rating_class") == BY_CLASS[::-1]
    assert names_of(client, f"{LIST}?sort=rating_class&sex=F") == ["Lefèvre, An", "Smet, Els"]


@pytest.mark.parametrize("size", [1, 2, 3])
@pytest.mark.parametrize(("sort", "step"), [("rating_class", 1), ("-rating_class", -1)])
def test_paging_by_class_skips_nobody(rf, cast, size, sort, step):
    table = ListTable(ListFilter(rf.get("/").GET, list_in_force(cast.national)), sort)
    names, page = [], Page(0, has_next=True)
    while page.has_next:
        page = Page(page.number + 1, size)
        names += [line.player.name for line in table.lines_on(page)]
    assert names == BY_CLASS[::step]


def test_a_selection_is_named_and_has_its_own_figures(client, cast):
    text = text_at(client, f"{LIST}?club=club+202&sex=M&sort=name")
    assert "Club: Club 202 · Sex: male · By name" in text
    # Dirk has 2202 and Cas 1652.
    assert "This selection Members 2 With a rating 2 Mean rating 1927 Players by class" in text
    assert "Players by class Expert 1 C 1 Download" in text


def test_a_selection_of_several_pages_is_summed_up_whole(rf, cast):
    table = ListTable(ListFilter(rf.get("/?club=202").GET, list_in_force(cast.national)))
    page = Page(2, 1)
    totals = table.totals(page, table.lines_on(page))
    assert (totals["members"], totals["rated"], totals["mean"]) == (3, 2, 1927)


def test_the_figures_of_a_long_list_say_that_they_are_not_the_selections(client, cast, monkeypatch):
    monkeypatch.setattr("ratings.published.list_table.MOST_SUMMED", 1)
    markup = markup_of(client, f"{LIST}?sex=F")
    assert re.search(r'"card no-print">\s*<h2>The whole list', markup)


def test_links_to_other_dates_and_editions_keep_the_choices(client, corrected):
    publish(corrected.national, JULY)
    links = links_at(client, f"{LIST}?club=101&sort=name")
    assert f"{LIST}2024-01-01/?club=101&sort=name" in links
    assert links.count(f"{LIST}2024-07-01/?club=101&sort=name") == 2
    assert "?edition=1&club=101&sort=name" in links
    assert "?club=101&sort=name&class=C" in links
    assert f"{LIST}2024-04-01/?sex=F" in links_at(client, f"{LIST}2024-04-01/?edition=1&sex=F")


@pytest.mark.parametrize("address", [f"{API}lists/national/entries/", f"{LIST}latest.csv", LIST])
def test_an_edition_can_be_asked_for_without_a_date(client, corrected, address):
    assert b"1712" in client.get(f"{address}?edition=1").getvalue()
    assert b"1712" not in client.get(f"{address}?edition=2").getvalue()
    assert client.get(f"{address}?edition=3").status_code == 404


def test_live_pages_and_the_api_know_of_a_list_that_was_approved_early(client, cast):
    publish(cast.national, JULY)
    assert "/players/1/national/2024-07-01/" in links_at(client, "/players/1/live/")
    assert "for the next list so far" not in text_at(client, "/players/1/live/")
    assert f"{LIST}2024-07-01/" in links_at(client, f"{LIST}live/")
    assert "The next list is that of 1 July 2024" in text_at(client, "/")
    assert client.get(f"{API}lists/national/").json()["next_date"] == "2024-07-01"


def test_a_player_on_a_day_has_that_days_club(client, cast):
    transfer(cast.an, Club.objects.get(code="202"), date(2024, 5, 1), None)
    for day, club in [("2024-04-30", "101"), ("2024-05-01", "202")]:
        assert client.get(f"{API}players/1/?day={day}").json()["club"]["id"] == club
        assert f"Club on that day: Club {club}." in text_at(client, f"/players/1/?day={day}")
    cast.bert.memberships.update(start=date(2023, 1, 1))
    before = client.get(f"{API}players/2/?day=2022-12-31").json()
    assert (before["member"], before["club"]) == (False, None)


@pytest.mark.parametrize("method", ["get", "post"])
@pytest.mark.parametrize("route", ["nothing/", "lists/national/nothing", "tournaments/x/"])
def test_an_unknown_api_route_answers_in_json(client, db, method, route):
    client.handler.enforce_csrf_checks = True
    response = getattr(client, method)(API + route)
    assert (response.status_code, response.json()) == (404, {"detail": "Not Found"})


def test_an_api_route_without_its_last_slash_still_leads_on(client, db):
    assert client.get(f"{API}lists?page=1")["Location"] == f"{API}lists/?page=1"


def test_a_club_has_top_lists_only_if_someone_is_in_them(client, cast):
    Federation(id=1, is_club=True).save()
    assert "Top lists" in text_at(client, LIST)
    Player.objects.update(sex="", birth_year=None)
    cache.clear()
    assert "Top lists" not in text_at(client, LIST) + text_at(client, f"{LIST}dates/")
    Federation(id=1, is_club=False).save()
    cache.clear()
    assert "Top lists" in text_at(client, LIST)


@pytest.mark.parametrize(
    ("address", "pdf"),
    [
        (f"{LIST}?sex=M&sort=name&page=2", f"{LIST}2024-04-01.pdf?sex=M&sort=name"),
        ("/clubs/202/?day=2024-04-02", "/clubs/202/members.pdf?day=2024-04-02&list=national"),
    ],
)
def test_a_printed_part_begins_with_the_address_of_all_rows(
    client, cast, monkeypatch, address, pdf
):
    assert "To print all rows" not in text_at(client, address.removesuffix("&page=2"))
    monkeypatch.setattr(Page.asked_for.__func__, "__defaults__", (1, "page"))
    cache.clear()
    above = html.unescape(markup_of(client, address).partition("<table")[0])
    assert f">http://testserver{pdf}</a>" in above
    assert client.get(pdf).content.startswith(b"%PDF")


@pytest.mark.parametrize(
    ("language", "written"), [("en", "1 Jan 2024"), ("nl", "1 jan 2024"), ("fr", "1er jan. 2024")]
)
def test_a_short_date_is_written_as_each_language_does(client, cast, language, written):
    assert f"← {written}" in client.get(LIST, headers={"Accept-Language": language}).text
