"""A long edition's index gives the rows that the database gives, as the players are now."""

from contextlib import nullcontext
from datetime import date
from itertools import product
from random import Random

import pytest
from django.db import OperationalError
from django.http import Http404, QueryDict

from ratings.base.changes import record_change
from ratings.base.models import Federation
from ratings.lists.publish.publishing import publish
from ratings.members.erasing.person import erase_person
from ratings.players.models import Club, Player
from ratings.published.index import columns
from ratings.published.index.columns import index_long_lists
from ratings.published.list_table import ListTable
from ratings.published.models import IndexColumn
from ratings.published.published_list import list_in_force
from ratings.web.paging import Page
from ratings.words import say
from tests.builders import APRIL, JULY, member, open_with, play
from tests.public.pages import names_of

LIST, JANUARY = "/lists/national/", date(2024, 1, 1)
BY_NAME = ["Claes, Dirk", "Lefèvre, An", "Maes, Bert", "Smet, Els", "Wouters, Cas"]


@pytest.fixture(autouse=True)
def _every_list_is_long(monkeypatch):
    monkeypatch.setattr(columns, "MOST_WITHOUT_INDEX", 0)
    monkeypatch.setattr("ratings.published.list_table.NEAR_ROWS", -1)


@pytest.fixture
def every_page_is_far(monkeypatch):
    monkeypatch.setattr("ratings.published.list_table.FAR_ROWS", -1)


@pytest.fixture
def crowd(in_may, national):
    """With ties, namesakes, unrated and hidden players, and two who are not on the list."""
    random = Random(19)
    Federation.objects.update_or_create(id=1, defaults={"country": "BEL"})
    players = [
        member(
            f"{random.choice(['Aerts', 'Éloy', 'de Wit', 'Zeeman'])}, {random.choice('AB')}",
            str(number),
            random.choice(["101", "202"]),
            sex=random.choice(["F", "M", ""]),
            birth_year=random.choice([None, 1974, 1975, 2003, 2004]),
            federation=random.choice(["", "BEL", "ned", "Flanders"]),
            hidden=number % 7 == 0,
        )
        for number in range(1, 31)
    ]
    Club.objects.filter(code="101").update(region="Liège")
    players[0].memberships.update(end=date(2024, 2, 1))
    open_with(national, {each: random.choice([1500, 1700, 1900]) for each in players[:26]})
    for _ in range(6):
        play(*random.sample(players[1:], 2), 2)
    publish(national, APRIL)
    member("Bakker, Late", "99", sex="F")


def pages_of(published, query):
    pages, page = [], Page(0, has_next=True)
    while page.has_next:
        table, page = ListTable.asked_for(QueryDict(query), published), Page(page.number + 1, 8)
        lines = table.lines_on(page)
        within = table.chosen.ranks_of(lines) or {}
        pages.append([(line, within.get(line.rank)) for line in lines])
    with pytest.raises(Http404):
        table.lines_on(Page(page.number + 1, 8))
    return pages


def changed(player, **values):
    Player.objects.filter(pk=player.pk).update(**values)
    player.refresh_from_db()
    player.save()
    record_change(None, player, say("Changed."))


def test_every_filter_and_order_gives_what_the_database_does(crowd, national, monkeypatch):
    filters = [
        "",
        "sex=F",
        "age=u20",
        "age=s50",
        "age=u20&sex=M",
        "federation=bel",
        "federation=NED",
    ]
    filters += ["region=LIÈGE", "class=B", "status=established"]
    orders = ["name", "-name", "rank", "-rank", "change", "-change"]
    queries = [f"{chosen}&sort={order}" for chosen, order in product(filters, orders)]
    published = list_in_force(national)
    expected = {query: pages_of(published, query) for query in queries}
    assert [query for query, pages in expected.items() if not pages[0]] == []
    assert not IndexColumn.objects.exists()
    index_long_lists()
    for unused in ("_on_page", "ListTable._by_name"):
        monkeypatch.setattr(f"ratings.published.list_table.{unused}", None)
    assert {query: pages_of(published, query) for query in queries} == expected


@pytest.mark.parametrize("is_built_again", [False, True])
def test_a_change_to_a_player_shows_at_once(client, cast, request, is_built_again):
    index_long_lists()
    if is_built_again:
        request.getfixturevalue("every_page_is_far")
    changed(cast.cas, name="Aerts, Cas", sex="F")
    changed(cast.an, hidden=True)
    assert names_of(client, f"{LIST}?sort=name") == ["Aerts, Cas", BY_NAME[0], *BY_NAME[2:4]]
    assert names_of(client, f"{LIST}?sex=F") == ["Aerts, Cas", "Smet, Els"]


def test_someone_hidden_behind_the_logs_back_is_left_out_too(client, cast):
    index_long_lists()
    Player.objects.filter(pk=cast.an.pk).update(hidden=True)
    assert names_of(client, f"{LIST}?sort=name") == [BY_NAME[0], *BY_NAME[2:]]


def test_a_far_page_builds_it_once_and_other_changes_keep_it(client, cast, every_page_is_far):
    assert names_of(client, f"{LIST}?sort=name") == BY_NAME
    built = set(IndexColumn.objects.values_list("pk"))
    record_change(None, cast.spring, say("Changed."))
    index_long_lists()
    assert names_of(client, f"{LIST}?sort=-name") == BY_NAME[::-1]
    assert built and set(IndexColumn.objects.values_list("pk")) == built


def test_a_reader_waits_for_no_lock(client, cast, every_page_is_far, monkeypatch):
    def locked():
        raise OperationalError("database is locked")

    monkeypatch.setattr(columns, "write_without_waiting", locked)
    assert names_of(client, f"{LIST}?sort=name") == BY_NAME
    monkeypatch.setattr(columns, "try_lock", lambda name: nullcontext(False))
    monkeypatch.setattr(columns, "_built", None)
    assert names_of(client, f"{LIST}?sort=-name") == BY_NAME[::-1]
    assert not IndexColumn.objects.exists()


def test_the_chore_keeps_the_lists_in_force_and_a_few_fresh_others(
    client, cast, every_page_is_far, monkeypatch
):
    def indexed():
        index_long_lists()
        return set(IndexColumn.objects.values_list("edition__rating_date__date", flat=True))

    publish(cast.national, JULY)
    client.get(f"{LIST}{JANUARY}/?sort=name")
    assert indexed() == {JANUARY, APRIL, JULY}
    changed(cast.an, sex="")
    assert indexed() == {APRIL, JULY}
    client.get(f"{LIST}{JANUARY}/?sort=name")
    monkeypatch.setattr(columns, "MOST_OLDER_EDITIONS", 0)
    assert indexed() == {APRIL, JULY}


def test_erasing_leaves_no_birth_year_in_it(cast):
    index_long_lists()
    assert 2008 in IndexColumn.objects.get(name="age").values
    erase_person(cast.an, "She asked", None)
    assert not IndexColumn.objects.exists()
