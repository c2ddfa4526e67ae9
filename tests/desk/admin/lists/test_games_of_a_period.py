"""The pages of late games, and of games from before the opening."""

from datetime import date

import pytest

from ratings.base.changes import changes_of
from ratings.desk.kit import url_of
from ratings.lists.publish.publishing import publish
from tests.builders import APRIL, JULY, OCTOBER, entry, play
from tests.desk.steps import compute, press, publish_corrections, text_of

DECEMBER = date(2023, 12, 9)


@pytest.fixture
def old(members):
    """Lotte beats Karel and Nadia, before the opening."""
    lotte, karel, nadia, _ = members
    return [play(lotte, other, day=DECEMBER) for other in (karel, nadia)]


@pytest.fixture
def late(national, members):
    publish(national, APRIL)
    return play(*members[:2])


def test_a_missed_game_is_chosen_rated_and_left_out_again(officer, national, members, old):
    page, game = url_of(national, "earlier"), old[0]
    of_games = f"{page}?tournament={game.tournament_id}"
    assert page in officer.get("/admin/").text
    assert "which National does not rate: 2." in text_of(compute(officer, national))
    assert "since it was played before the list opened" in officer.get(url_of(game)).text
    assert "Tick the games first." in press(officer, of_games, choice="rate").text

    text = text_of(press(officer, of_games, choice="rate", ticked=game.pk))
    assert "Games that the list of 1 April 2024 will rate: 1." in text
    assert "not rated: 1 will be rated: 1" in text
    assert changes_of(national).first().by == "officer"
    assert "National: not rated yet" in text_of(officer.get(url_of(game)))
    publish(national, APRIL)
    assert entry(national, APRIL, members[0]).rating == 1612

    corrections = press(officer, page, choice="leave", ticked=game.tournament_id)
    assert "until its correction is published" in officer.get(url_of(game)).text
    assert "not rated: 1 comes off with the correction: 1" in text_of(officer.get(page))
    publish_corrections(officer, corrections)
    assert entry(national, APRIL, members[0]).rating == 1600
    assert "left out already" in press(officer, page, choice="leave", everything="on").text


def test_all_that_a_search_finds_are_chosen_and_no_others(officer, national, members, old):
    play(*members[2:], day=date(2022, 5, 1))
    page = url_of(national, "earlier")
    text = text_of(press(officer, f"{page}?q=2023", choice="rate", everything="on"))
    assert "will rate: 2." in text and "not rated: 1" in text
    assert officer.get(page, {"tournament": "9" * 30}).status_code == 404


def test_a_late_game_is_not_called_rated_until_its_correction_is_published(
    client, officer, national, members, late
):
    public = f"/api/v1/tournaments/{late.tournament_id}/"
    corrections = press(officer, url_of(national, "late"), tournaments=late.tournament_id)
    found = client.get(public).json()
    assert (found["state"], found["lists"][0]["rated_on"]) == ("accepted", [])
    again = text_of(press(officer, url_of(national, "late"), tournaments=late.tournament_id))
    assert "Nothing changed" in again and "once that correction is published: 1." in again

    publish_corrections(officer, corrections)
    assert client.get(public).json()["lists"][0]["rated_on"] == ["2024-04-01"]
    undo = press(officer, url_of(national, "leave_late"), tournaments=late.tournament_id)
    assert "nothing was changed" in undo.text
    publish(national, JULY)
    assert [entry(national, day, members[0]).period_games for day in (APRIL, JULY)] == [1, 0]


def test_putting_a_late_game_in_its_own_period_can_be_called_off(officer, national, members, late):
    press(officer, url_of(national, "late"), tournaments=late.tournament_id)
    publish(national, JULY)
    press(officer, url_of(national, "leave_late"), tournaments=late.tournament_id)
    publish(national, OCTOBER)
    games = [entry(national, day, members[0]).period_games for day in (APRIL, JULY, OCTOBER)]
    assert games == [0, 0, 1]
