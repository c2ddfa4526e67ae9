from datetime import date

from ratings.formats.event import Entrant, Event, Pairing
from ratings.lists.compute.live import estimate_changes, live_rating
from ratings.lists.publish.publishing import publish
from ratings.lists.settings.setup import set_list
from tests.builders import APRIL, FEBRUARY, entry, member, open_with, play


def test_the_live_rating_is_what_the_next_list_gives(national):
    ann, bo, idle = member("Aerts, Ann"), member("Baert, Bo"), member("Claes, Cas")
    open_with(national, {ann: 1700, bo: 1800, idle: 1500})
    play(ann, bo)
    play(ann, 1700, day=date(2024, 4, 2))
    live = live_rating(national, ann)
    assert (live.date, live.old, live.new, len(live.sheet.lines)) == (APRIL, 1700, 1715, 1)
    assert live_rating(national, idle) is None


def test_it_follows_an_opponent_who_reaches_game_20_elsewhere(national):
    set_list("national", rules="kbsb-practice")
    ann, newcomer = member("Aerts, Ann"), member("Baert, Bo")
    open_with(national, {ann: 1500, newcomer: {"rating": 1500, "games": 18}})
    play(newcomer, 1500, 1)
    play(newcomer, 1500, 1)
    play(ann, newcomer)
    assert live_rating(national, ann).new == 1512
    publish(national, APRIL)
    assert entry(national, APRIL, ann).rating == 1512


def test_an_estimate_rates_a_file_before_it_is_stored(national):
    ann = member("Aerts, Ann")
    open_with(national, {ann: 1700})
    event = Event(
        "table",
        end=FEBRUARY,
        entrants=[Entrant("Guest", rating=1800), Entrant("Aerts, Ann")],
        pairings=[Pairing(0, 1, 0, 2)],
    )
    assert estimate_changes(national, event, [None, ann.pk]) == {1: (1700, 1715)}
