"""Wherever people search, a near match says that it is one."""

import pytest

from ratings.players.models import Club
from tests.builders import member, play, tournament
from tests.pages import text_of
from tests.public.pages import names_of, text_at

NOT_EXACT = "exactly. These names are similar."


@pytest.fixture
def luc(db):
    return member("Du Vernot, Luc", "1")


@pytest.fixture
def clubs(db):
    Club.objects.create(code="7", name="Caïssa Olmdam", place="Olmdam")
    Club.objects.create(code="8", name="L'Échiquier 7", place="Mérville")


def test_the_public_page_sets_similar_names_apart(client, luc):
    assert f"{NOT_EXACT} Du Vernot, Luc" in text_at(client, "/players/?q=De+Vernot")
    member("Vernon, Zoë", "2")
    assert "Vernon, Zoë id 2 – Similar names Du Vernot" in text_at(client, "/players/?q=vernon")
    assert "imilar" not in text_at(client, "/players/?q=Luc+Duvernot")


def test_the_api_marks_them(client, luc):
    member("Vernon, Zoë", "2")
    found = client.get("/api/v1/players/?q=vernon").json()["results"]
    assert [(each["id"], each["near"]) for each in found] == [("2", False), ("1", True)]


def test_an_organisers_offers_mark_them(owner, luc):
    offers = [owner.get("/upload/players/", {"q": q}).json() for q in ("duvernot", "devernot")]
    assert [each["players"][0]["about"] for each in offers] == ["", "similar name"]


def test_the_desk_marks_them(superuser, luc):
    players = superuser.get("/admin/players/player/?q=devernot")
    assert "Du Vernot, Luc · similar name" in text_of(players)
    field = {"app_label": "tournaments", "model_name": "participant", "field_name": "player"}
    offers = superuser.get("/admin/autocomplete/", field | {"term": "devernot"}).json()
    assert [each["text"] for each in offers["results"]] == ["Du Vernot, Luc (1) · similar name"]


def test_the_desk_shows_a_similar_names_games_only_for_want_of_the_name_itself(superuser, luc):
    play(luc, member("Maes, Tom"))
    games = superuser.get("/admin/tournaments/game/?q=vernon")
    assert NOT_EXACT in text_of(games) and len(games.context["cl"].result_list) == 1
    member("Vernon, Zoë")
    games = superuser.get("/admin/tournaments/game/?q=vernon")
    assert NOT_EXACT not in text_of(games) and not games.context["cl"].result_list


def test_a_crosstable_is_searched_in_the_same_way(client, national, luc):
    event = tournament()
    play(luc, member("Du Vernon, Luc", hidden=True), event=event)
    for text, is_near in (("Luc+Duvernot", False), ("Luc+Duvernon", True)):
        page = client.get(f"/tournaments/{event.pk}/?q={text}")
        assert [row.shown.name for row, *_ in page.context["rows"]] == ["Du Vernot, Luc"]
        assert (NOT_EXACT in text_of(page)) == is_near


@pytest.mark.parametrize(
    ("text", "codes", "is_near"),
    [
        ("caissa", ["7"], False),
        ("echiquier", ["8"], False),
        ("MERVILLE l'échiquier", ["8"], False),
        ("7", ["7", "8"], False),
        ("kaissa", ["7"], True),
        ("Schaakclub Olmdam", ["7"], True),
        ("club 8", ["8"], True),
        ("Schaakclub L'Ailleurs", [], False),
    ],
)
def test_clubs_are_found_without_their_accents(client, superuser, clubs, text, codes, is_near):
    public, desk = (
        client.get("/clubs/", {"q": text}),
        superuser.get("/admin/players/club/", {"q": text}),
    )
    assert [club.code for club, _size in public.context["clubs"]] == codes
    assert [club.code for club in desk.context["cl"].result_list] == codes
    assert (NOT_EXACT in text_of(public), NOT_EXACT in text_of(desk)) == (is_near, is_near)


def test_a_lists_club_and_a_tournament_are_found_without_accents(client, superuser, cast):
    Club.objects.filter(code="101").update(name="Caïssa")
    assert names_of(client, "/lists/national/?club=caissa") == ["Maes, Bert", "Lefèvre, An"]
    play(cast.an, cast.bert, event=tournament("Open d'Été"))
    assert "Open d'Été" in text_at(client, "/tournaments/?q=d'ete")
    assert "Open d'Été" in text_of(superuser.get("/admin/tournaments/tournament/?q=ete+open"))


def test_a_word_that_many_clubs_have_counts_for_less(client, clubs):
    for code, name in (("1", "Schaakclub Eikberg"), ("2", "Schaakclub Lisdam")):
        Club.objects.create(code=code, name=name)
    found = client.get("/clubs/?q=schaakclub+olmdam").context["clubs"]
    assert [club.code for club, _size in found] == ["7"]


def test_a_clubs_name_in_the_search_for_players_leads_to_the_club(client, clubs, luc):
    assert '<a href="/clubs/7/">Caïssa Olmdam</a>' in client.get("/players/?q=caissa").text
    assert "Olmdam" not in client.get("/players/").text


def test_a_clubs_whole_name_beats_a_part_and_the_others_that_fit_are_offered(client, cast):
    Club.objects.filter(code="101").update(name="Caïssa")
    Club.objects.filter(code="202").update(name="Aalst Caïssa")
    whole, part = "/lists/national/?club=caissa", "/lists/national/?club=cais"
    assert names_of(client, whole) == ["Maes, Bert", "Lefèvre, An"]
    assert "Other clubs" not in text_at(client, whole)
    assert "Club: Aalst Caïssa Other clubs fit that name too. Caïssa" in text_at(client, part)
    assert '<a href="?club=101">Caïssa</a>' in client.get(part).text
