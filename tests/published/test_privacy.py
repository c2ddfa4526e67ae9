import pytest

from ratings.base.models import Federation
from ratings.lists.models import Adjustment
from ratings.lists.publish.publishing import publish
from ratings.members.merging import merge_players
from ratings.players.models import Club
from ratings.tournaments.models import Participant, Tournament
from tests.builders import JULY, hide, member, play
from tests.public.pages import crawl, markup_of, rows_of

LIST = "/lists/national/"
SEARCHES = ("/players/?q=bert", "/players/?q=2", "/players/1/results/?against=2")
TRACES = ("Maes", "/players/2/", "20098765", "1960")


@pytest.mark.slow
def test_a_hidden_player_is_named_on_no_page(client, corrected):
    before = crawl(client, "/", *SEARCHES).values()
    assert sum("Maes" in markup for markup in before) > 20
    for trace in TRACES:
        assert any(trace in markup for markup in before), trace
    hide(corrected.bert)
    for address, markup in crawl(client, "/", *SEARCHES).items():
        for trace in TRACES:
            assert trace not in markup, address
    for page in ("", "live/", "results/", "national/2024-04-01/"):
        markup_of(client, f"/players/2/{page}", 404)


def test_a_hidden_player_keeps_a_row_that_gives_nothing_away(client, cast):
    hide(cast.bert)
    assert rows_of(client, LIST)[1:3] == [
        ["2", "Anonymous", "", "1785", "−15", "151", "B"],
        ["3", "Lefèvre, An", "Club 101", "1712", "+12", "153", "C"],
    ]
    telling = ("club=101", "sex=M", "age=s50", "sort=name", "sort=club")
    for address in (*(f"{LIST}?{q}" for q in telling), f"{LIST}2024-04-01/top/", "/clubs/101/"):
        assert "1785" not in markup_of(client, address), address
    assert "Maes" not in markup_of(client, f"/tournaments/{cast.winter.pk}/?q=bert")


@pytest.mark.slow
def test_hiding_a_player_hides_the_records_merged_into_theirs(client, cast):
    kept = member("Maes, Albert", "77")
    merge_players(kept, cast.bert, "One person")
    hide(kept)
    assert [page for page, markup in crawl(client, "/").items() if "Maes" in markup] == []
    markup_of(client, "/players/2/", 404)


def test_a_hidden_player_is_anonymous_where_they_played_as_a_guest(client, cast):
    game = play(cast.an, 1500, day=cast.spring.start, event=cast.spring, round=2)
    Participant.objects.filter(pk=game.black_id).update(name="BERT MAES", fide_id="20098765")
    spring = f"/tournaments/{cast.spring.pk}/"
    places = (spring, "/players/1/live/", f"/api/v1{spring}games/", f"{spring[:-1]}.trf")
    assert all("BERT MAES" in markup_of(client, address) for address in places)
    hide(cast.bert)
    for address in places:
        markup = markup_of(client, address)
        assert "Anonymous" in markup and "MAES" not in markup and "20098765" not in markup


@pytest.mark.slow
def test_markup_in_any_name_stays_text(client, cast):
    markup = '"><b>x</b>'
    play(cast.an, 1500, day=cast.spring.start, event=cast.spring, round=1)
    cast.bert.name = cast.bert.title = markup
    cast.bert.save()
    Federation.objects.update_or_create(id=1, defaults={"name": markup})
    Club.objects.update(name=markup, place=markup)
    Tournament.objects.update(name=markup, place=markup)
    Participant.objects.update(name=markup)
    cast.national.name = markup
    cast.national.save()
    Adjustment.objects.create(
        rating_list=cast.national, date=JULY, player=cast.an, rating_class=markup, reason=markup
    )
    publish(cast.national, JULY)
    typed = (f"/players/?q={markup}", f"{LIST}?club={markup}", f"/clubs/?q={markup}")
    for address, page in crawl(client, "/", *typed).items():
        assert "<b>x" not in page, address
    assert "&lt;b&gt;x&lt;/b&gt;" in markup_of(client, "/players/2/")


@pytest.mark.parametrize("address", [LIST, f"{LIST}2024-01-01/", f"{LIST}2024-04-01/top/"])
def test_a_cached_list_holds_until_someone_is_hidden(client, cast, address):
    first = client.get(address)
    assert first["Cache-Control"] == "public, no-cache"
    assert not first.cookies
    known = {"If-None-Match": first["ETag"]}
    assert client.get(address, headers=known).status_code == 304
    assert client.get(address, headers=known | {"Accept-Language": "fr"}).status_code == 200
    hide(cast.bert)
    fresh = client.get(address, headers=known)
    assert (fresh.status_code, b"Maes" in fresh.content) == (200, False)
