from datetime import UTC, datetime
from xml.etree import ElementTree

import pytest
import time_machine

from ratings.base.changes import record_change
from ratings.lists.publish.corrections import publish_corrections
from ratings.lists.publish.late_games import rate_in_own_period
from ratings.lists.publish.publishing import publish
from ratings.players.models import Club
from ratings.public import atom
from ratings.words import say
from tests.builders import APRIL, JULY, evening_list, open_with, play
from tests.pages import words

SITE = "http://localhost:8000"
PAGES = ["/lists/national/", "/clubs/101/", "/players/1/"]


def feed_of(client, page, query=""):
    response = client.get(f"{page}feed.atom{query}")
    assert response["Content-Type"] == "application/atom+xml; charset=utf-8"
    return ElementTree.fromstring(response.content)


def items(client, page, part, query=""):
    return [each.text for each in feed_of(client, page, query).findall(f"{{*}}entry/{{*}}{part}")]


def reverse_the_win(cast, reason):
    cast.won.white_score, cast.won.black_score = 0, 2
    cast.won.save()
    publish_corrections(cast.national, reason, None)


@pytest.mark.parametrize("page", PAGES)
def test_a_page_names_its_feed_whose_items_lead_to_pages(cast, visitor, page):
    link = f'<link rel="alternate" type="application/atom+xml" href="{page}feed.atom?lang=en"'
    assert link in visitor.get(page).text.partition("</head>")[0]
    ids = items(visitor, page, "id")
    assert ids and {visitor.get(each.removeprefix(SITE)).status_code for each in ids} == {200}


def test_a_players_feed_has_each_move_and_no_idle_list(cast, visitor):
    assert items(visitor, "/players/1/", "title") == [
        "Lefèvre, An · 1700 → 1712 (+12)",
        "Lefèvre, An · 1700",
    ]
    with time_machine.travel(datetime(2024, 7, 1, 12, tzinfo=UTC)):
        publish(cast.national, JULY)
        assert [len(items(visitor, f"/players/{id}/", "id")) for id in "12"] == [3, 2]


def test_a_clubs_feed_names_its_public_members_who_played(cast, visitor):
    (summary,) = items(visitor, "/clubs/101/", "summary")
    assert words(summary) == "Maes, Bert · 1785 (−15) Lefèvre, An · 1712 (+12)"
    cast.bert.hidden = True
    cast.bert.save()
    record_change(None, cast.bert, say("Changed."))
    (summary,) = items(visitor, "/clubs/101/", "summary")
    assert words(summary) == "Lefèvre, An · 1712 (+12)"
    assert visitor.get("/players/2/feed.atom").status_code == 404


@pytest.mark.parametrize("page", PAGES)
def test_a_correction_renews_its_item_and_nothing_else_does(cast, visitor, page):
    ids, times = (items(visitor, page, part) for part in ("id", "updated"))
    cast.dirk.hidden = True
    cast.dirk.save()
    with time_machine.travel(datetime(2024, 6, 1, 12, tzinfo=UTC), tick=False):
        assert items(visitor, page, "updated") == times
        reverse_the_win(cast, "Dirk Claes saw <b>it</b>\x0b")
        assert items(visitor, page, "id", "?lang=nl") == ids
        assert items(visitor, page, "updated") == ["2024-06-01T12:00:00+00:00", *times[1:]]
        summary = items(visitor, page, "summary")[0]
    assert "Reason: […] saw &lt;b&gt;it&lt;/b&gt;" in summary


@pytest.mark.parametrize("page", ["/players/3/", "/clubs/202/"])
def test_a_correction_leaves_the_items_of_those_whom_it_did_not_move(cast, visitor, page):
    before = [items(visitor, page, part) for part in ("updated", "summary")]
    with time_machine.travel(datetime(2024, 6, 1, 12, tzinfo=UTC)):
        reverse_the_win(cast, "Reversed")
        assert before[0] and [items(visitor, page, p) for p in ("updated", "summary")] == before


def test_an_item_keeps_the_last_correction_that_moved_it(cast, visitor):
    with time_machine.travel(datetime(2024, 6, 1, 12, tzinfo=UTC), tick=False):
        reverse_the_win(cast, "Reversed")
    with time_machine.travel(datetime(2024, 6, 2, 12, tzinfo=UTC), tick=False):
        play(cast.cas, cast.dirk, event=cast.winter, round=5)
        rate_in_own_period(cast.national, None, since=APRIL)
        publish_corrections(cast.national, "Forgotten", None)
        days = [items(visitor, f"/players/{id}/", "updated")[0][:10] for id in "23"]
    assert days == ["2024-06-01", "2024-06-02"]


@pytest.mark.parametrize("page", PAGES)
def test_a_list_that_is_approved_early_appears_on_its_date(cast, visitor, page):
    before = items(visitor, page, "id")
    with time_machine.travel(datetime(2024, 6, 30, 12, tzinfo=UTC)):
        publish(cast.national, JULY)
        assert items(visitor, page, "id") == before
    with time_machine.travel(datetime(2024, 7, 1, 12, tzinfo=UTC)):
        assert items(visitor, page, "updated")[0] == "2024-07-01T00:00:00+02:00"


def test_the_back_dates_of_a_new_list_push_out_no_recent_item(cast, visitor, monkeypatch):
    monkeypatch.setattr(atom, "MOST_ITEMS", 1)
    with time_machine.travel(datetime(2024, 6, 1, 12, tzinfo=UTC)):
        open_with(evening_list(calendar="quarterly"), {cast.an: 1500})
        assert items(visitor, "/players/1/", "id") == [f"{SITE}/players/1/national/{APRIL}/"]


def test_an_empty_feed_never_seems_new(db, visitor):
    Club.objects.create(code="7", name="Rook\x01 & <Pawn>")
    feed = feed_of(visitor, "/clubs/7/")
    assert feed.findtext("{*}title") == "Rook  & <Pawn> · Klassement"
    assert feed.findtext("{*}updated") == "1970-01-01T00:00:00+00:00"


def test_the_address_chooses_the_language(cast, visitor):
    assert "1er avril 2024" in items(visitor, "/lists/national/", "title", "?lang=fr")[0]
    assert visitor.get("/lists/national/feed.atom?lang=xx").status_code == 400
