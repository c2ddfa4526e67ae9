"""A list's past shows wherever a computed list does."""

import csv
import io
import re
from datetime import date
from types import SimpleNamespace

import pytest
from django.core.cache import cache
from django.core.management import call_command
from django.db import connection
from django.test.utils import CaptureQueriesContext

from ratings.base.changes import record_change
from ratings.base.jobs import run_waiting_jobs
from ratings.history.importing import import_history
from ratings.history.removing import remove_past_date
from ratings.lists.export import list_rows
from ratings.lists.publish.publishing import publish
from ratings.members.merging import merge_players
from ratings.players.models import Club, Player
from ratings.published.downloads import keeping
from ratings.published.downloads.list_files import CONTENT_TYPES
from ratings.words import Refusal, say
from tests.builders import APRIL, OPENING, member, open_with, play, tournament
from tests.past_builders import former_member, past_game, past_list
from tests.public.pages import markup_of, names_of, rows_of, text_at

LIST = "/lists/national/"
FIRST, SECOND, THIRD = date(2010, 1, 1), date(2010, 7, 15), date(2023, 7, 1)
EARLIER = "Computed by the earlier system"


@pytest.fixture
def past(cast):
    """An had 1500, 1750 and 1690 before the opening's 1700. Fons left, and Bert missed a list."""
    national, an, bert = cast.national, cast.an, cast.bert
    fons = former_member("Oud, Fons", "90", sex="M", birth_year=1930)
    one, two = Club.objects.order_by("code")
    lists = {
        FIRST: {fons: (2100, one), bert: (1900, two), an: (1500, one)},
        SECOND: {fons: (2080, one), an: (1750, one)},
        THIRD: {bert: (1810, one), an: (1690, one)},
    }
    for day, figures in lists.items():
        rows = {
            player: {"rating": rating, "club": club, "rating_class": "A" if rating > 1800 else "C"}
            for player, (rating, club) in figures.items()
        }
        past_list(national, day, rows)
    cup = tournament("Old Cup", date(2010, 3, 6), rated_elsewhere=True)
    past_game(national, SECOND, an, fons, 2, day=cup.start, event=cup, round=1)
    past_game(national, SECOND, bert, an, 1, day=cup.start, event=cup, round=2)
    past_game(national, SECOND, 1950, an, 0, day=cup.start, event=cup, round=3)
    past_game(national, SECOND, an, bert, 2, day=cup.start, event=cup, round=4, played=False)
    last = past_game(national, OPENING, bert, an, 0, day=date(2023, 11, 4)).tournament
    return SimpleNamespace(**vars(cast), fons=fons, cup=cup, last=last)


def api(client, route):
    return client.get(f"/api/v1/{route}").json()


def test_a_past_list_has_its_page_filters_and_top_lists(client, past):
    assert rows_of(client, f"{LIST}2010-07-15/") == [
        ["1", "Oud, Fons", "Club 101", "2080", "−20", "100", "A"],
        ["2", "Lefèvre, An", "Club 101", "1750", "+250", "100", "C"],
    ]
    text = text_at(client, f"{LIST}2010-07-15/")
    assert "The earlier system computed this list." in text
    assert "← 1 Jan 2010 1 Jul 2023 →" in text
    assert "← 1 Jul 2023 1 Apr 2024 →" in text_at(client, f"{LIST}2024-01-01/")
    for query, names in {
        "club=101": "Fons An",
        "class=A&sort=name": "Bert Fons",
        "age=s65": "Fons",
        "sort=-club": "Bert An Fons",
        "sort=change": "An Bert Fons",
    }.items():
        found = names_of(client, f"{LIST}2010-01-01/?{query}")
        assert [name.split()[-1] for name in found] == names.split(), query
    assert names_of(client, f"{LIST}2010-01-01/top/", 2) == ["Oud, Fons", "Maes, Bert"]
    for missing in ("2010-01-01/?edition=2", "2010-01-01/difference/", "rules/?date=2010-01-01"):
        markup_of(client, LIST + missing, 404)
    assert [row[0] for row in rows_of(client, f"{LIST}dates/")] == [
        *("1 April 2024 official today", "1 January 2024 opening list", EARLIER),
        *("1 July 2023", "15 July 2010", "1 January 2010"),
    ]


def test_export_list_prints_a_past_list(past):
    out = io.StringIO()
    call_command("export_list", "--list", "national", "--date", "2010-07-15", stdout=out)
    rows = csv.DictReader(io.StringIO(out.getvalue()))
    assert [(row["id"], row["rating"]) for row in rows] == [("90", "2080"), ("1", "1750")]


@pytest.mark.slow
@pytest.mark.parametrize("most_at_once", [20_000, 0])
def test_downloads_follow_a_past_list_that_is_replaced_or_removed(
    client, past, monkeypatch, most_at_once
):
    def download(kind):
        client.get(f"{LIST}2010-01-01.{kind}")
        run_waiting_jobs()
        return client.get(f"{LIST}2010-01-01.{kind}")

    monkeypatch.setattr(keeping, "MOST_BUILT_AT_ONCE", most_at_once)
    assert {download(kind).status_code for kind in CONTENT_TYPES} == {200}
    assert b" 2100 " in download("txt").content
    stored = past.national.past_lists.get(date=FIRST)
    stored.entries.filter(rating=2100).update(rating=2111)
    assert b" 2111 " in download("txt").content
    stored.delete()
    assert download("txt").status_code == 404


def test_a_cached_page_holds_until_its_past_date_is_replaced_or_removed(client, cast):
    def bring(rating):
        content = f'id,name,rating\n1,"Lefèvre, An",{rating}\n'.encode()
        import_history(cast.national, [("list-2010-01-01.csv", content)])

    def again():
        return [client.get(each, headers={"If-None-Match": tag}) for each, tag in tags.items()]

    addresses = (f"{LIST}2010-01-01/", "/api/v1/lists/national/entries/?date=2010-01-01")
    bring(1511)
    tags = {each: client.get(each)["ETag"] for each in addresses}
    bring(1511)
    assert [each.status_code for each in again()] == [304, 304]
    bring(1522)
    assert all(b"1522" in each.content for each in again())
    tags = {each: client.get(each)["ETag"] for each in addresses}
    remove_past_date(cast.national, FIRST, None)
    assert [each.status_code for each in again()] == [404, 404]


def test_a_list_that_is_replaced_while_it_is_read_is_not_given_as_whole(past):
    rows = list_rows(past.national.past_lists.get(date=FIRST))
    next(rows)
    past.national.past_lists.filter(date=FIRST).update(digest="another")
    with pytest.raises(Refusal, match="replaced while it was read"):
        list(rows)


def test_a_players_page_runs_through_the_move(client, past):
    assert [row[:4] for row in rows_of(client, "/players/1/", 1)] == [
        ["1 Apr 2024", "1712", "+12", "3"],
        ["1 Jan 2024", "1700", "+10", "1"],
        [EARLIER],
        ["1 Jul 2023", "1690", "−60", "0"],
        ["15 Jul 2010", "1750", "+250", "0"],
        ["1 Jan 2010", "1500", "", "0"],
    ]
    text = text_at(client, "/players/1/")
    assert "The dashed line marks the move on 1 January 2024." in text
    assert "Highest rating 15 July 2010 1750 First list 1 January 2010 1500" in text
    wins = re.findall(
        r"(\S+ \S+) \d+ \w+ 20\d\d · .*? (\d{4}) (?=[A-Z])", text.partition("wins")[2]
    )
    assert wins == [
        *(("Oud, Fons", "2100"), ("of 1950", "1950")),
        *(("Maes, Bert", "1810"), ("Maes, Bert", "1800")),
    ]


def test_the_chart_has_a_span_and_a_gap_for_an_absence(client, past):
    def drawn(address):
        page = markup_of(client, address)
        curve = page.partition('class="series')[2].partition("</g>")[0]
        return curve.count("<circle"), curve.count("<line"), 'class="mark"' in page

    assert drawn("/players/1/") == (5, 4, True)
    assert drawn("/players/1/?span=5") == (3, 2, True)
    assert drawn("/players/2/") == (4, 2, True)
    assert drawn("/players/90/?span=9999999") == (2, 1, False)
    assert drawn("/players/3/") == (2, 1, False)
    assert "1 year 5 years 10 years All years" in text_at(client, "/players/1/")
    assert "All years" not in text_at(client, "/players/3/")


def test_a_rating_holds_only_while_its_list_does(client, past):
    answers = {
        "2010-07-14": "1900 , from the list of 1 January 2010. Class A . The earlier system",
        "2010-07-15": "not on the list. The last rating was 1900 , on the list of 1 January 2010.",
        "2009-12-31": "no rating.",
    }
    for day, answer in answers.items():
        assert answer in text_at(client, f"/players/2/?day={day}")
    former = text_at(client, "/players/90/?day=2024-02-01")
    assert "No longer on the list The last rating was 2080" in former
    assert "official today" not in former and "not out yet" not in former
    assert api(client, "players/90/")["ratings"] == []
    assert api(client, "players/90/?day=2011-01-01")["ratings"][0]["rating"] == 2080


def test_a_past_sheet_has_the_games_and_no_working(client, past):
    address = "/players/1/national/2010-07-15/"
    assert [[row[0][:10], *row[1:]] for row in rows_of(client, address)] == [
        ["Old Cup"],
        ["Oud, Fons ", "2100", "1"],
        ["Maes, Bert", "1900", "½"],
        ["Guest of 1", "1950", "1"],
        ["Maes, Bert", "1900", "–"],
        ["Total of 3", "", "2½"],
    ]
    said = "The earlier system computed this rating."
    assert f"Old rating 1500 Change +250 New rating 1750 {said}" in text_at(client, address)
    opening = text_at(client, "/players/1/national/2024-01-01/")
    assert f"Old rating 1690 Change +10 New rating 1700 {said}" in opening
    assert "Maes, Bert 4 Nov 2023 This is wrong 1810 1" in opening
    assert said not in text_at(client, "/players/3/national/2024-01-01/")


def test_past_games_count_in_results(client, past):
    address = "/players/1/results/?against=maes"
    assert rows_of(client, address)[-1][:4] == ["All games", "6", "2", "1"]
    assert [row[:4] for row in rows_of(client, address, 1)][1:3] == [
        ["2000–2199", "1", "0", "0"],
        ["1800–1999", "3", "1", "0"],
    ]
    text = text_at(client, address)
    assert "Won 2, drawn 1, lost 0." in text and "Old Cup 6 Mar 2010 · Black ½" in text
    assert "before the list opened" not in text


def test_a_club_on_a_past_day_has_the_members_of_that_list(client, past):
    assert rows_of(client, "/clubs/101/?day=2010-02-01") == [
        ["Oud, Fons", "2100", "", "A"],
        ["Lefèvre, An", "1500", "", "C"],
    ]
    (row,) = api(client, "clubs/202/members/national/?day=2010-02-01")["results"]
    assert (row["player"]["id"], row["rating"]) == ("2", 1900)


def test_a_past_tournament_says_who_rated_it(client, past):
    address = f"/tournaments/{past.cup.pk}/"
    text = text_at(client, address)
    assert "Rated by the earlier system Counted for" in text
    assert "in the earlier system: 15 July 2010" in text
    assert "Will count" not in text and "does not rate" not in text
    assert [row[1:5] for row in rows_of(client, address)][:3] == [
        ["Lefèvre, An", "1500", "3½", "+250"],
        ["Maes, Bert", "1900", "½", "–"],
        ["Oud, Fons", "2100", "0", "−20"],
    ]
    assert [row[4] for row in rows_of(client, f"/tournaments/{past.last.pk}/")] == ["+10", "−10"]
    assert "Old Cup 6 Mar 2010 rated by the earlier system" in text_at(client, "/tournaments/")
    found = api(client, address[1:])
    assert (found["state"], found["lists"][0]["past_on"]) == ("rated_elsewhere", ["2010-07-15"])


def test_a_reported_tournament_can_be_rated_partly_by_each_system(client, past):
    league = tournament("League", date(2023, 12, 1), date(2024, 5, 1))
    past_game(past.national, OPENING, past.an, past.bert, day=league.start, event=league)
    assert api(client, f"tournaments/{league.pk}/")["state"] == "rated_elsewhere"
    record_change(None, play(past.cas, past.bert, day=league.end, event=league), say("Played."))
    assert api(client, f"tournaments/{league.pk}/")["state"] == "partly_rated"


def test_the_api_says_which_figures_are_past(client, past):
    editions = api(client, "lists/national/editions/")["results"]
    assert [each["past"] for each in editions] == [False, False, True, True, True]
    entries = api(client, "lists/national/entries/?date=2010-01-01&edition=1")
    assert entries["past"] and [each["rating"] for each in entries["results"]] == [2100, 1900, 1500]
    history = api(client, "players/90/history/national/")["results"]
    assert [(each["date"], each["past"]) for each in history] == [
        *(("2010-07-15", True), ("2010-01-01", True))
    ]
    sheet = api(client, "players/90/sheets/national/2010-07-15/")
    assert (sheet["past"], sheet["old_rating"], sheet["games"][0]["score"]) == (True, 2100, 0)


@pytest.mark.slow
def test_a_hidden_player_is_hidden_in_the_past(client, past):
    addresses = [
        *(f"{LIST}2010-01-01/{page}" for page in ("", "top/", "?sort=name", "?age=s65")),
        *(f"/players/1/{page}" for page in ("", "national/2010-07-15/", "results/?against=90")),
        *("/clubs/101/?day=2010-02-01", "/players/?q=oud", f"/tournaments/{past.cup.pk}/"),
        *(f"/tournaments/{past.cup.pk}.trf", f"{LIST}2010-01-01.txt"),
        "/api/v1/lists/national/entries/?date=2010-01-01",
        "/api/v1/players/1/sheets/national/2010-07-15/",
    ]
    assert [each for each in addresses if "Fons" not in markup_of(client, each)] == []
    Player.objects.filter(pk=past.fons.pk).update(hidden=True)
    cache.clear()  # The desk would have logged the change.
    assert [each for each in addresses if re.search("Fons|/90/", markup_of(client, each))] == []
    markup_of(client, "/players/90/national/2010-01-01/", 404)
    assert names_of(client, f"{LIST}2010-01-01/")[0] == "Anonymous"
    assert names_of(client, f"{LIST}2010-01-01/?club=101") == ["Lefèvre, An"]
    assert b"Fons" not in b"".join(client.get(f"{LIST}2010-01-01.csv").streaming_content)


def test_a_merged_record_brings_its_past_along(client, past):
    merge_players(past.dirk, past.fons, "One person")
    assert "First list 1 January 2010 2100" in text_at(client, "/players/4/")
    assert rows_of(client, "/players/1/national/2010-07-15/")[1][1] == "2100"
    assert "Best wins Claes, Dirk 6 Mar 2010 · Old Cup 2100" in text_at(client, "/players/1/")
    assert "Won 1, drawn 0, lost 1." in text_at(client, "/players/1/results/?against=4")
    assert ["Claes, Dirk", "2100", "0", "−20"] in [
        row[1:5] for row in rows_of(client, f"/tournaments/{past.cup.pk}/")
    ]


def test_past_lists_outrank_the_empty_editions_from_before_a_late_opening(client, national):
    an, july, october = member("An", "1", "101"), date(2023, 7, 1), date(2023, 10, 1)
    play(an, member("Bo", "2"), day=date(2023, 5, 1))
    publish(national, october)
    open_with(national, {an: 1700})
    past_list(national, july, {an: {"rating": 1650, "club": Club.objects.get()}})
    assert rows_of(client, f"{LIST}{july}/")[0][3] == "1650"
    assert rows_of(client, f"{LIST}{july}/?edition=1")[0][3] == "–"
    assert "1650 , from the list of 1 July 2023" in text_at(client, "/players/1/?day=2023-11-01")
    assert rows_of(client, "/clubs/101/?day=2023-11-01")[0][1] == "1650"
    assert "Old rating 1650 Change +50" in text_at(client, "/players/1/")


@pytest.mark.slow
def test_thirty_years_take_no_more_queries_and_stay_short(client, past):
    pages = ("", "results/?against=oud", "live/", "national/2010-07-15/")
    addresses = [*(f"/players/1/{page}" for page in pages), f"{LIST}dates/", "/tournaments/"]

    def queries(address):
        cache.clear()
        with CaptureQueriesContext(connection) as made:
            markup_of(client, address)
        return len(made)

    before = [queries(address) for address in addresses]
    for year in range(1980, 2010):
        other = former_member(f"Oud, N{year}", str(year))
        for month in (1, 4, 7, 10):
            past_list(past.national, date(year, month, 1), {past.an: year - month, other: 1500})
        past_game(past.national, date(year, 7, 1), other, past.an, 1, day=date(year, 5, 1))
    assert [queries(address) for address in addresses] == before
    assert len(rows_of(client, "/players/1/", 1)) == 17
    for address, table in (("/players/1/", 1), (f"{LIST}dates/", 0)):
        assert "Latest 2024 2023 2010 2009 2008" in text_at(client, address)
        of_1985 = rows_of(client, f"{address}?year=1985", table)
        assert [row[0][-4:] for row in of_1985[1:]] == ["1985"] * 4
        markup_of(client, f"{address}?year=2015", 404)
    assert len(rows_of(client, f"{LIST}dates/?page=2")) == 1 + 25
    assert APRIL.isoformat() == api(client, "lists/national/editions/")["results"][0]["date"]


@pytest.mark.parametrize("address", ["/players/1/", LIST])
def test_a_page_asks_nothing_twice(client, past, address):
    with CaptureQueriesContext(connection) as queries:
        assert client.get(address).status_code == 200
    asked = [query["sql"] for query in queries]
    assert [sql for sql in asked if asked.count(sql) > 1] == []


def test_a_club_that_an_old_list_only_numbered_is_headed_by_its_number(client, past):
    Club.objects.create(code="303")
    page = client.get("/clubs/303/").text
    assert "<h1>Club 303</h1>" in page and page.count("Club 303") == 1
