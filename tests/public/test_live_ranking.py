"""Under `elo`, a win between equals is 16 points."""

from datetime import date

import pytest
from django.apps import apps

from federation.backup.schema import backed_up
from ratings.lists.compute import live_ranking
from ratings.lists.compute.live import live_rating
from ratings.lists.marks import lists_changed
from ratings.lists.models import LiveEntry, LiveMark, LiveRanking
from ratings.lists.publish.due import follow_changes
from ratings.lists.publish.publishing import publish
from ratings.lists.settings.setup import set_list
from ratings.players.models import Player
from ratings.tournaments.amending import correct_result
from tests.builders import APRIL, NAMES, evening_list, member, open_with, play
from tests.pages import text_of

PAGE, API = "/lists/club/live/", "/api/v1/lists/club/live/"


@pytest.fixture
def club(national, time_machine):
    time_machine.move_to("2024-03-05 20:00Z")
    national.delete()
    return evening_list(calendar="quarterly")


@pytest.fixture
def players(club):
    three = [member(name, club=code) for name, code in zip(NAMES, "112", strict=False)]
    open_with(club, dict(zip(three, (1600, 1600, 1610), strict=True)))
    return three


@pytest.fixture
def game(players):
    return play(*players[:2])


@pytest.fixture
def computations(monkeypatch):
    calls, compute = [], live_ranking.compute
    monkeypatch.setattr(live_ranking, "compute", lambda inputs: calls.append(1) or compute(inputs))
    return calls


def rows(visitor, query=""):
    results = visitor.get(API + query).json()["results"]
    return [(row["rank"], row["player"]["id"], row["rating"], row["change"]) for row in results]


def test_it_ranks_the_next_ratings_as_each_players_page_gives_them(visitor, club, players, game):
    assert rows(visitor) == [(1, "1", 1616, 16), (2, "3", 1610, 0), (3, "2", 1584, -16)]
    assert [live_rating(club, each).new for each in players[:2]] == [1616, 1584]
    answer = visitor.get(API).json()
    assert (answer["date"], answer["official"], answer["current"]) == ("2024-04-01", False, True)
    text = text_of(visitor.get(PAGE))
    assert "Live ranking unofficial" in text
    assert "Aerden, Lotte Club 1 1616 +16" in text


def test_it_has_the_lists_filters_and_sorts(visitor, game):
    assert rows(visitor, "?club=2") == [(2, "3", 1610, 0)]
    for sort, first, last in [("name", 0, 2), ("-change", 0, 1), ("-club", 2, 0), ("rating", 1, 0)]:
        text = text_of(visitor.get(f"{PAGE}?sort={sort}"))
        assert text.index(NAMES[first]) < text.index(NAMES[last])
    assert visitor.get(PAGE + "?sex=Q").status_code == 400


def test_it_is_computed_once_for_many_changes_and_readers(visitor, game, computations):
    follow_changes()
    for score in (0, 2, 1):
        correct_result(game, score, 2 - score, None)
    follow_changes()
    for _ in range(3):
        assert rows(visitor)[1] == (2, "1", 1600, 0)
    assert len(computations) == 2


def test_a_change_wakes_the_follower_once_it_is_committed(game, django_capture_on_commit_callbacks):
    calls = []

    def note(**signal):
        calls.append(1)

    lists_changed.connect(note)
    with django_capture_on_commit_callbacks(execute=True):
        correct_result(game, 1, 1, None)
        assert not calls
    assert calls


def test_a_large_list_is_left_to_the_background_and_says_when_it_is_old(
    visitor, game, monkeypatch, computations
):
    monkeypatch.setattr(live_ranking, "FEW_PLAYERS", 2)
    assert "is being worked out" in text_of(visitor.get(PAGE))
    assert (rows(visitor), computations) == ([], [])
    follow_changes()
    assert "Out of date" not in text_of(visitor.get(PAGE))
    correct_result(game, 0, 2, None)
    old = visitor.get(API)
    assert (old.json()["current"], old.has_header("ETag")) == (False, False)
    assert "Out of date" in text_of(visitor.get(PAGE))
    follow_changes()
    assert rows(visitor)[0] == (1, "2", 1616, 16)


def test_a_change_made_while_it_computes_is_not_lost(club, game, monkeypatch):
    compute = live_ranking.compute

    def overtaken(inputs):
        correct_result(game, 0, 2, None)
        return compute(inputs)

    monkeypatch.setattr(live_ranking, "compute", overtaken)
    follow_changes()
    assert not live_ranking.stored_ranking(club).is_current


def test_a_player_who_hides_is_gone_before_it_is_computed_again(visitor, game, computations):
    assert NAMES[0] in text_of(visitor.get(PAGE))
    Player.objects.filter(name=NAMES[0]).update(hidden=True)
    for address in (PAGE, API, PAGE + "?sort=name", API + "?club=1"):
        assert "Aerden" not in visitor.get(address).text
    assert len(computations) == 1


def test_it_follows_rules_editions_and_corrections(visitor, club, game, time_machine):
    follow_changes()
    set_list("club", options={"k": 20})
    assert rows(visitor)[2] == (3, "2", 1590, -10)
    time_machine.move_to("2024-04-02 12:00Z")
    publish(club, APRIL)
    correct_result(game, 0, 2, None)
    assert rows(visitor)[2] == (3, "2", 1590, 0)
    publish(club, APRIL, reason="The other way round.")
    assert rows(visitor)[2] == (3, "1", 1590, 0)


def test_on_a_continuous_list_it_is_todays_list(visitor, club, players, time_machine):
    club = set_list("club", calendar="continuous")
    play(*players[:2], day=date(2024, 3, 5))
    follow_changes()
    assert rows(visitor)[0] == (1, "1", 1616, 16)
    assert live_rating(club, players[0]) is None
    time_machine.move_to("2024-03-06 12:00Z")
    assert rows(visitor)[0] == (1, "1", 1616, 0)


def test_backups_leave_it_out():
    assert not {LiveRanking, LiveEntry, LiveMark} & {*backed_up(apps.get_models())}


def test_a_row_whose_player_is_gone_is_left_out_in_any_order(visitor, game):
    rows(visitor)
    LiveEntry.objects.filter(position=2).update(player_id=0)
    text = text_of(visitor.get(PAGE + "?sort=-change"))
    assert NAMES[0] in text and NAMES[1] in text and NAMES[2] not in text
