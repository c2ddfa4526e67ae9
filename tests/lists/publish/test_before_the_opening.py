"""Under `kbsb`, K is 24 after 100 games, so a win between equals is worth 12."""

from datetime import date

import pytest
import time_machine

from ratings.lists.compute.live import live_rating
from ratings.lists.models import RatingList
from ratings.lists.periods import games_before_opening, late_games
from ratings.lists.publish.corrections import pending_corrections, publish_corrections
from ratings.lists.publish.drafts import approve_draft, compute_draft
from ratings.lists.publish.late_games import rate_in_own_period
from ratings.lists.publish.missed_games import (
    EVERY_GAME,
    Selection,
    leave_out_games,
    rate_missed_games,
)
from ratings.lists.publish.publishing import publish
from ratings.lists.publish.verifying import verify
from ratings.lists.settings.setup import set_list
from ratings.players.models import Player
from ratings.reports.previewing import preview
from ratings.tournaments.models import Game, Tournament
from ratings.words import Refusal
from tests.builders import open_with, play, there_since, tournament
from tests.lists.cases import NEW_YEAR, figures, import_league, import_ten, run
from tests.public.pages import text_at
from tests.reports.sending import draft, texts

pytestmark = pytest.mark.slow

APRIL, JULY = date(2026, 4, 1), date(2026, 7, 1)


@pytest.fixture(autouse=True)
def clock():
    with time_machine.travel("2026-08-15 12:00Z") as traveller:
        yield traveller


@pytest.fixture
def league(national):
    import_ten(NEW_YEAR)
    import_league()
    return Tournament.objects.get()


def december():
    return Selection(games=[Game.objects.get(day="2025-12-05").pk])


def test_games_from_before_the_opening_are_neither_rated_nor_late(national, league):
    assert len(live_rating(national, Player.objects.get(member_id="1")).sheet.lines) == 1
    publish(national, JULY)
    assert [figures(national, day) for day in (APRIL, JULY)] == [(1900, 1), (1900, 0)]
    assert (league.games.valid().count(), late_games(national).count()) == (4, 0)


def test_nor_are_those_that_were_imported_before_the_list_opened(national):
    import_ten()
    import_league()
    compute_draft(national)
    import_ten(NEW_YEAR)
    publish(national, APRIL)
    assert figures(national, APRIL) == (1900, 1)


def test_each_list_of_a_category_goes_by_its_own_opening(national, league):
    older = set_list("older", category="standard")
    import_ten("2025-11-05", "older")
    publish(older, APRIL), publish(national, APRIL)
    assert figures(older, NEW_YEAR) == (1924, 2)
    assert figures(national, APRIL) == (1900, 1)


@pytest.mark.parametrize(
    ("games_from", "expected"), [(date(2025, 12, 1), (1912, 2)), (date(2026, 3, 1), (1900, 0))]
)
def test_the_setting_takes_the_place_of_the_opening_date(national, league, games_from, expected):
    RatingList.objects.update(games_from=games_from)
    publish(national, APRIL)
    assert figures(national, APRIL) == expected


@pytest.mark.parametrize("games_from", [None, date(2026, 3, 1)])
def test_games_that_were_rated_stay_so_until_an_officer_leaves_them_out(
    national, league, games_from
):
    RatingList.objects.update(games_from=date(2025, 1, 1))
    publish(national, APRIL)
    RatingList.objects.update(games_from=games_from)
    assert (figures(national, APRIL), verify().pending) == ((1936, 4), [])
    assert leave_out_games(national, december(), None).corrects
    publish_corrections(national, "Rated twice", None)
    assert figures(national, APRIL) == (1924, 3)


def test_a_missed_game_is_rated_once_whatever_the_deadline(national, league):
    national = there_since(national, NEW_YEAR)
    Game.objects.update(deadline_waived=False)
    assert "list of 2026-04-01 will rate: 1." in str(
        rate_missed_games(national, december(), None).message
    )
    assert "Nothing changed" in str(rate_missed_games(national, december(), None).message)
    assert not late_games(national)
    publish(national, JULY)
    assert [figures(national, day) for day in (APRIL, JULY)] == [(1912, 1), (1912, 0)]


def test_the_command_names_them_and_rates_them_when_asked(national, league):
    april = ("publish", "--list", "national", "--date", APRIL)
    told = run(*april)
    assert "Games from before 2026-01-01, which are not rated: 3." in told
    assert told.lower().count("from before") == 1
    assert "not rated" not in run(*april, "--missed-games", "--late-games", "--reason", "Missed")
    assert figures(national, APRIL) == (1936, 4)


def test_the_choice_outlasts_importing_the_opening_again(national, league):
    rate_missed_games(national, december(), None)
    open_with(national, {Player.objects.get(member_id="9"): 1950}, NEW_YEAR, "A typing error")
    publish(national, APRIL)
    assert figures(national, APRIL) == (1912, 2)


def test_a_choice_is_undone_before_publication_and_its_draft_goes_with_it(national, league):
    rate_missed_games(national, EVERY_GAME, None)
    seen = compute_draft(national)
    outcome = leave_out_games(national, december(), None)
    assert (str(outcome.message), outcome.corrects) == (
        "Games from before the opening left out again: 1.",
        False,
    )
    with pytest.raises(Refusal, match="have changed"):
        approve_draft(seen, None)
    publish(national, APRIL)
    assert figures(national, APRIL) == (1924, 3)


def test_undoing_and_choosing_again_never_rates_a_game_twice(national, league):
    rate_missed_games(national, december(), None)
    publish(national, APRIL)
    leave_out_games(national, december(), None)
    assert len(pending_corrections(national)) == 1
    assert "stay on their list" in str(rate_missed_games(national, december(), None).message)
    assert pending_corrections(national) == []

    leave_out_games(national, december(), None)
    publish_corrections(national, "It was in the old list", None)
    assert (figures(national, APRIL), games_before_opening(national).count()) == ((1900, 1), 3)
    rate_missed_games(national, december(), None)
    publish(national, JULY)
    assert [figures(national, day) for day in (APRIL, JULY)] == [(1900, 1), (1912, 1)]
    assert (verify().faults, verify().pending) == ([], [])


def test_a_game_chosen_later_can_go_in_the_first_period_and_come_out_again(national, league):
    publish(national, APRIL)
    rate_missed_games(national, december(), None)
    assert rate_in_own_period(national, None) == 1
    leave_out_games(national, december(), None)
    assert (pending_corrections(national), games_before_opening(national).count()) == ([], 3)
    rate_missed_games(national, december(), None)
    rate_in_own_period(national, None)
    publish_corrections(national, "Missed by the old system", None)
    assert figures(national, APRIL) == (1912, 2)


def test_the_officer_hears_when_fide_rules_would_no_longer_rate_it(national):
    set_list("national", rules="fide", calendar="monthly")
    import_ten(NEW_YEAR)
    import_league()
    publish(national, APRIL)
    one, two = Player.objects.filter(member_id__in="12")
    play(one, two, day=date(2025, 10, 1))
    told = str(rate_missed_games(national, EVERY_GAME, None).message)
    # The league ended in February, so it has missed two lists. The evening has missed four.
    assert "2026-05-01 will rate: 3." in told and "too old for the next list under its" in told


def test_a_game_of_many_players_is_chosen_whole(national):
    import_ten(NEW_YEAR)
    a, b, c = Player.objects.all()[:3]
    night = tournament("Night", date(2025, 12, 1))
    pairs = [
        play(*pair, day=night.start, event=night, table=table)
        for table in (1, 2)
        for pair in ((a, b), (a, c), (b, c))
    ]
    outcome = rate_missed_games(national, Selection(games=[pairs[0].pk]), None)
    assert str(outcome.message).endswith("will rate: 1.")
    assert set(games_before_opening(national)) == set(pairs[3:])


def test_the_preview_leaves_them_out_and_warns_only_the_first_time(national, league):
    old = preview(draft("2025-12-20,1,6,7,1-0", "2026-01-10,2,6,8,1-0"))
    assert "before 2026-01-01, which National does not rate: 1." in texts(old.warnings)
    assert old.outlooks[0].changes[0] == (1900, 1912)
    assert preview(draft("2025-12-21,1,8,9,1-0", file="Old.csv")).outlooks == []

    rate_missed_games(national, december(), None)
    rows = [f"2025-{month}-05,{month - 9},1,{month - 8},1-0" for month in (10, 11, 12)]
    again = preview(draft(*rows, "2026-02-05,4,1,5,1-0", tournament=league))
    assert "does not rate" not in texts(again.warnings)
    assert "National does not rate: 2." in texts(again.notes)
    assert (again.outlooks[0].dates, again.outlooks[0].changes[0]) == ([APRIL], (1900, 1924))


def test_public_pages_and_the_api_say_what_became_of_them(client, national, league):
    one, two = Player.objects.filter(member_id__in="12").order_by("member_id")
    old = play(one, two, day=date(2025, 6, 1)).tournament
    publish(national, APRIL)

    text = text_at(client, f"/tournaments/{old.pk}/")
    assert "Played before the list opened" in text and "Will count" not in text
    text = text_at(client, f"/tournaments/{league.pk}/")
    assert "Games from before 1 January 2026, which National does not rate: 3." in text
    found = client.get("/api/v1/tournaments/").json()["results"]
    assert [each["state"] for each in found] == ["rated", "before_opening"]
    text = text_at(client, "/players/1/live/")
    assert "Played before the list opened" in text and "Accepted for a later list" not in text
    text = text_at(client, "/players/1/results/?against=2")
    assert "but are not rated: 4." in text and text.count("played before the list opened") == 2

    rate_missed_games(national, EVERY_GAME, None)
    found = client.get("/api/v1/tournaments/").json()["results"]
    assert [each["state"] for each in found] == ["partly_rated", "accepted"]
    assert "Will count for National, list of 1 July 2026." in text_at(
        client, f"/tournaments/{old.pk}/"
    )


def test_a_tournament_is_still_to_rate_while_any_list_takes_it_up(client, national, league):
    old = play(*Player.objects.all()[:2], day=date(2025, 6, 1)).tournament
    set_list("unopened", category="standard")
    assert client.get(f"/api/v1/tournaments/{old.pk}/").json()["state"] == "accepted"
