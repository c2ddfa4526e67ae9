from datetime import date

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from ratings.base.models import Federation
from ratings.lists.models import Adjustment
from ratings.lists.publish.corrections import publish_corrections
from ratings.lists.publish.drafts import compute_draft
from tests.builders import APRIL, member, play, tournament
from tests.public.pages import crawl, markup_of, text_at

LIST = "/lists/national/"
HUGE = "9" * 30
UNREADABLE = [
    *(f"{LIST}?page={page}" for page in ("0", "-1", "x", "1.5", HUGE, "%00")),
    *(f"{LIST}?{query}" for query in ("sex=X", "age=u7", "status=9", "club=%00", "class=%00")),
    *(f"{LIST}?{query}" for query in ("sort=games", "sort=--rank", f"edition={HUGE}")),
    *("/players/?q=%00", "/players/1/?day=2024-02-30", "/players/1/results/?against=%00"),
    *("/clubs/?q=%00", "/clubs/101/?day=x", "/tournaments/?q=%00", "/?list=%00"),
    f"{LIST}rules/?date=1",
]
MISSING = [
    *("/lists/none/", f"{LIST}?page=2", f"{LIST}?sex=F&page=9999999", f"{LIST}?edition=2"),
    *(f"{LIST}{day}/" for day in ("2024-02-30", "2024-02-01", "0000-01-01", "9999-12-31")),
    *(f"{LIST}2024-07-01/", f"{LIST}2024-07-01/?edition=1", "/players/1/national/2024-07-01/"),
    *(f"{LIST}2024-04-01/difference/", "/players/1/?list=none", "/language/xx/", "/logo/"),
    *(f"/{kind}/{key}/" for kind in ("players", "clubs", "tournaments") for key in (HUGE, "%00")),
    *(f"/games/{HUGE}/dispute/", f"/tournaments/{'9' * 5000}/"),
]
MOST_QUERIES = {
    "/": 14,
    "/lists/": 6,
    LIST: 10,
    f"{LIST}?club=101&sort=name": 13,
    f"{LIST}dates/": 7,
    f"{LIST}rules/": 11,
    f"{LIST}calculator/?rating=1500&opponent1=1500&result1=2": 5,
    f"{LIST}2024-04-01/top/": 9,
    f"{LIST}2024-04-01/difference/": 10,
    "/players/?q=maes": 14,
    "/players/1/": 42,
    "/players/1/national/2024-04-01/": 15,
    "/players/1/live/": 36,
    "/players/1/results/?against=maes": 17,
    "/clubs/": 3,
    "/clubs/101/": 5,
    "/tournaments/": 6,
    "/tournaments/{cast.winter.pk}/": 28,
    "/tournaments/{cast.spring.pk}/": 43,
    "/games/{cast.won.pk}/dispute/": 5,
}


def test_a_bad_address_gets_a_polite_page(client, cast):
    compute_draft(cast.national)
    for address in UNREADABLE:
        assert "We could not read that address" in text_at(client, address, 400)
    for address in MISSING:
        assert "There is no such page" in text_at(client, address, 404)


@pytest.mark.parametrize("day", ["0001-01-01", "9999-12-31"])
def test_any_real_day_is_answered(client, cast, day):
    assert "Lefèvre" in text_at(client, f"/players/1/?day={day}")
    assert "Lefèvre" in text_at(client, f"/clubs/101/?day={day}")


def test_a_new_federation_has_no_broken_page(client, national):
    member("Maes, Bert", "1", "101")
    assert {LIST, "/clubs/101/", "/players/1/"} <= crawl(client, "/").keys()
    assert "No list has been published yet." in text_at(client, LIST)


@pytest.mark.slow
def test_no_page_makes_a_query_for_each_row(client, cast):
    for number in range(40):
        other = member(f"Maes, N{number}", club=("101", f"c{number}")[number % 2], sex="F")
        Adjustment.objects.create(
            rating_list=cast.national, date=APRIL, player=other, rating=1500, reason="Brought along"
        )
        cup = tournament(f"Cup {number}", date(2024, 5, 1))
        play(cast.an, other, day=cup.start, event=cup)
        play(cast.an, other, day=cast.spring.start, event=cast.spring)
        settled = play(cast.an, other if number % 2 else 1500, event=cast.winter)
        settled.ratings.create(
            rating_list=cast.national, rating_date=cast.won.ratings.get().rating_date
        )
    publish_corrections(cast.national, "Forty newcomers", None)
    counts = {}
    for address in MOST_QUERIES:
        with CaptureQueriesContext(connection) as queries:
            markup_of(client, address.format(cast=cast))
        counts[address] = len(queries)
        if address.startswith(LIST):
            assert all('"position" <' in each["sql"] for each in queries if "COUNT(" in each["sql"])
    assert {page: count for page, count in counts.items() if count > MOST_QUERIES[page]} == {}


def test_the_language_is_chosen_by_a_link_that_stays_on_the_site(client, national):
    assert client.get("/language/fr/?next=/clubs/%3Fq%3Da").url == "/clubs/?q=a"
    assert '<html lang="fr">' in markup_of(client, "/")
    for elsewhere in ("https://example.org/", "//example.org/", "/\\example.org"):
        assert client.get("/language/nl/", {"next": elsewhere}).url == "/"


def test_the_federation_gives_its_name_and_logo(client, national):
    details = {"name": "Schaakbond", "logo": b"picture", "logo_type": "image/png"}
    Federation.objects.update_or_create(id=1, defaults=details)
    assert 'src="/logo/"' in markup_of(client, "/")
    assert "Schaakbond" in text_at(client, "/")
    logo = client.get("/logo/")
    assert (logo.content, logo["Content-Type"]) == (b"picture", "image/png")


@pytest.mark.parametrize(
    ("language", "day"), [("en", "1 April 2024"), ("nl", "1 april 2024"), ("fr", "1er avril 2024")]
)
def test_a_rating_date_is_written_as_each_language_does(client, cast, language, day):
    assert day in client.get("/lists/national/", headers={"accept-language": language}).text
