"""`uschess` and `icu` on a site: calendars, events in parts, joining, live ratings and the lab."""

from datetime import date

import pytest

from ratings.engine.registry import make_rules
from ratings.engine.sheets import unpack_sheet
from ratings.lab.past import Past
from ratings.lab.replaying import always
from ratings.lists.compute.live import live_rating
from ratings.lists.export import list_rows
from ratings.lists.in_force import edition_on
from ratings.lists.publish.publishing import publish
from ratings.lists.publish.verifying import verify
from ratings.lists.settings.setup import set_list
from ratings.players.models import Membership, Player
from tests.builders import OPENING, entry, member, open_with, play, tournament
from tests.public.pages import text_at

pytestmark = pytest.mark.slow

FEBRUARY, MARCH = date(2024, 2, 1), date(2024, 3, 1)
EARLY, LATE = date(2024, 1, 10), date(2024, 1, 20)


@pytest.fixture
def ann(db):
    return member("Aerts, Ann", start=OPENING)


@pytest.fixture
def bob(db):
    return member("Baert, Bob", start=date(2020, 5, 1))


def opened(rules, ratings, **options):
    rating_list = set_list("main", rules=rules, category="standard", options=options)
    open_with(rating_list, ratings)
    return rating_list


def test_only_a_real_first_day_gives_the_k_of_a_new_member(ann, bob):
    main = opened("icu", {ann: 1500, bob: 1500})
    Membership.objects.filter(player=bob).update(end=date(2021, 1, 1))
    Membership.objects.create(player=bob, start=OPENING)
    play(ann, bob, day=EARLY)
    publish(main, FEBRUARY)
    assert [entry(main, FEBRUARY, each).rating for each in (ann, bob)] == [1512, 1484]
    verdict = verify()
    assert (verdict.checked, verdict.faults, verdict.pending) == (2, [], [])


def test_a_hidden_players_day_of_joining_is_not_exported(ann, bob):
    edition = edition_on(opened("icu", {ann: 1500, bob: 1600}), OPENING)
    assert [row.state for row in list_rows(edition)] == ["icu joined=2020-05-01", ""]
    Player.objects.filter(pk=bob.pk).update(hidden=True)
    assert [row.state for row in list_rows(edition)] == ["", ""]


def test_the_lab_knows_who_is_a_new_member(ann, bob):
    main = opened("elo", {ann: 1500, bob: 1500})
    play(ann, bob, day=EARLY)
    publish(main, FEBRUARY)
    *_, (_, (tried,)) = Past.of(main).replay([always(make_rules("icu"))])
    assert tried.ratings.tolist() == [1512, 1484]


@pytest.mark.parametrize("rules", ["uschess", "icu"])
def test_events_go_by_their_last_day_and_not_by_arrival(ann, bob, rules):
    main = opened(rules, {bob: 1500})
    play(ann, 1000, 1, day=EARLY, event=tournament("Long", EARLY, date(2024, 1, 30)))
    play(ann, 1200, 1, day=LATE)
    publish(main, FEBRUARY)
    sheet = unpack_sheet(edition_on(main, FEBRUARY).legend, bytes(entry(main, FEBRUARY, ann).sheet))
    assert [step.figures["rating"] for step in sheet.steps if step.code == "first_rating"] == [1200]


@pytest.mark.parametrize("arrival", [(1200, 1800), (1800, 1200)])
def test_namesakes_of_one_day_go_by_their_games(ann, arrival):
    main = opened("icu", {ann: 1500})
    for guest in arrival:
        event = tournament("Evening", EARLY)
        for _ in range(4):
            play(ann, guest, 2 * (guest > 1500), day=EARLY, event=event)
    publish(main, FEBRUARY)
    # Four losses to 1200 cost 82. From 1418, four wins against 1800 then give 86.
    assert entry(main, FEBRUARY, ann).rating == 1504


@pytest.mark.parametrize(("long_event_days", "ratings"), [(0, [1500, 1524]), (20, [1512, 1524])])
def test_an_event_across_a_rating_date(ann, long_event_days, ratings):
    main = opened("icu", {ann: 1500}, long_event_days=long_event_days)
    event = tournament("League", EARLY, date(2024, 2, 20))
    play(ann, 1500, day=EARLY, event=event)
    play(ann, 1500, day=event.end, event=event)
    for day, rating in zip((FEBRUARY, MARCH), ratings, strict=True):
        publish(main, day)
        assert entry(main, day, ann).rating == rating


def test_a_live_rating_follows_a_chain_through_an_unrated_guest(ann, bob):
    main = opened("icu", {bob: 1700})
    game = play(ann, None, 1, day=EARLY)
    link = play(bob, 1, 1, day=EARLY)
    link.black, link.black_rating = game.black, None
    link.save()
    assert live_rating(main, ann).new == 1700
    publish(main, FEBRUARY)
    assert entry(main, FEBRUARY, ann).rating == 1700


@pytest.mark.parametrize(
    ("rules", "query", "new"),
    [
        ("icu", "rating=1500&games=60", 1512),
        ("icu", "rating=1500&games=60&joined=2023-06-01", 1516),
        ("icu", "rating=1500&games=60&born=2020", 1520),
        ("icu", "rating=1500&games=3", 1600),
        # The opponent's first pass is 1500 − 800 ÷ 17.57 ÷ 2 = 1477.23.
        ("uschess", "rating=1500&games=60", 1521),
    ],
)
def test_the_calculator(client, ann, rules, query, new):
    opened(rules, {ann: 1500})
    address = f"/lists/main/calculator/?{query}&opponent1=1500&result1=2"
    assert f"New rating {new} " in text_at(client, address)
