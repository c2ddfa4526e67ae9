"""The pages of late games, and of games from before the opening."""

from datetime import UTC, date, datetime

import pytest

from ratings.base.changes import changes_of
from ratings.desk.kit.pages import url_of
from ratings.lists.compute.entries import sheet_of
from ratings.lists.in_force import edition_on
from ratings.lists.publish.publishing import publish
from ratings.lists.settings.setup import set_list
from tests.builders import APRIL, JULY, OCTOBER, entry, member, open_with, play
from tests.desk.steps import CORRECTIONS, compute, press, publish_corrections
from tests.pages import text_of

pytestmark = pytest.mark.slow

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


@pytest.fixture
def monthly(national):
    """Under FIDE's rules, published up to July. An event has three lists to be reported in."""
    rating_list = set_list("national", rules="fide", calendar="monthly")
    players = member("Aerden, Lotte"), member("Brouwels, Karel")
    open_with(rating_list, dict.fromkeys(players, 1600))
    publish(rating_list, JULY)
    return rating_list, players


def test_games_that_were_reported_too_late_are_not_said_to_count(officer, monthly):
    national, players = monthly
    play(*players)
    text = text_of(compute(officer, national))
    assert "Serious findings Games that were reported too late to count: 1. To have" in text
    assert "Games 0 0 0" in text
    text = text_of(officer.get(url_of(national, "late")))
    assert "those marked as too old are never counted" in text and "Games: 1. Too old" in text

    play(*players, day=date(2024, 7, 5))
    text = text_of(compute(officer, national))
    assert "No serious findings." in text
    assert "Games that were reported too late to count: 1." in text
    assert "Games 0 1 +1" in text


def test_a_chosen_game_that_is_too_old_is_never_called_rated(officer, monthly):
    national, players = monthly
    play(*players, day=DECEMBER)
    page, too_old = url_of(national, "earlier"), "chosen, but too old to count: 1"
    assert too_old in text_of(press(officer, page, choice="rate", everything="on"))
    assert "left out again: 1." in text_of(press(officer, page, choice="leave", everything="on"))
    press(officer, page, choice="rate", everything="on")
    publish(national, date(2024, 8, 1))
    assert too_old in text_of(officer.get(page))


def test_a_sheet_says_that_a_game_from_before_any_list_was_rated_with_the_first(officer, national):
    national = set_list("national", rules="fide", calendar="monthly")
    players = member("Aerden, Lotte"), member("Brouwels, Karel")
    open_with(national, dict.fromkeys(players, 1600))
    publish(national, date(2024, 2, 1))
    play(*players, day=DECEMBER)
    press(officer, url_of(national, "earlier"), choice="rate", everything="on")
    publish(national, date(2024, 3, 1))
    (line,) = sheet_of(entry(national, date(2024, 3, 1), players[0])).lines
    assert line.counted and "the first if none was yet" in str(line.note)


def test_games_that_missed_the_deadline_are_named_with_the_way_to_rate_them(
    officer, national, members
):
    game = play(*members[:2], received_at=datetime(2024, 4, 2, 12, tzinfo=UTC))
    for page in (compute(officer, national), officer.get(url_of(national, "late"))):
        text = text_of(page)
        assert "missed the deadline for 1 April 2024, and wait for a later list: 1." in text
        assert text.count("move its deadline to 2 April 2024.") == 1
        assert url_of(national, "deadline") in page.text
        assert "has no games" not in text and "No game has missed" not in text
    press(officer, url_of(national, "deadline"), day=APRIL, last_day="2024-04-02")
    assert "missed the deadline" not in compute(officer, national).text

    # While April's list is not out, its deadline can move past July's.
    game.received_at = datetime(2024, 7, 2, tzinfo=UTC)
    game.save()
    assert "move its deadline to 2 July 2024." in compute(officer, national).text


def test_totals_say_that_the_mean_and_the_classes_are_of_the_ranked(officer, national):
    national = set_list("national", rules="fide")
    ratings = {
        member("Active"): 1600,
        member("Inactive"): {"rating": 2000, "games": 150, "last_played": date(2010, 1, 1)},
    }
    open_with(national, ratings)
    assert edition_on(national, date(2024, 1, 1)).totals["ranked"] == 1
    text = text_of(compute(officer, national))
    assert "With a rating 2 2 0 Ranked 1 1 0 Mean rating 1600" in text
    assert "The mean and the classes are those of the ranked players." in text


def test_a_correction_shows_no_change_for_a_first_or_a_removed_rating(officer, national, members):
    newcomer = member("New", "5")
    publish(national, APRIL)
    for player, rating in [(members[0], 0), (newcomer, 1500)]:
        national.adjustments.create(player=player, date=APRIL, rating=rating, reason="Appeal")
    text = text_of(press(officer, f"{CORRECTIONS}check/"))
    assert "1600 – –" in text and "– 1500 –" in text
