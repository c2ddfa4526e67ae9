"""What the front page and the draft say will happen to the next list."""

from datetime import date

import pytest

from ratings.desk.kit.pages import url_of
from ratings.lists.in_force import latest_edition
from ratings.lists.models import RatingList
from ratings.lists.publish.due import run_due
from ratings.lists.publish.publishing import publish
from ratings.tournaments.amending import correct_result
from tests.builders import APRIL, JULY, OCTOBER, member, play
from tests.desk.steps import approve, compute, front, press
from tests.pages import text_of

pytestmark = pytest.mark.slow

BY_ITSELF = "It is published by itself on its date"
AUGUST = date(2024, 8, 3)


def test_it_says_that_the_gate_will_hold_a_draft(officer, national, members, games):
    RatingList.objects.update(automatic_from=APRIL)
    assert BY_ITSELF in front(officer)
    compute(officer, national)
    text = front(officer)
    assert "It will be held for your approval" in text and "The period has no games." in text
    assert BY_ITSELF not in text
    play(*members[2:], day=AUGUST)
    compute(officer, national)
    assert BY_ITSELF in front(officer)


def test_it_says_that_a_moved_deadline_delays_the_list(officer, national, games):
    RatingList.objects.update(automatic_from=APRIL)
    press(officer, url_of(national, "deadline"), day="2024-10-01", last_day="2024-10-01")
    assert "published by itself once its deadline has passed" in front(officer)


def test_a_dates_own_page_moves_that_dates_deadline(officer, national, games):
    press(officer, url_of(national, "deadline"), day="2025-01-01", last_day="2024-12-20")
    page = officer.get(url_of(national.dates.last(), "move"), follow=True)
    assert page.context["form"].initial == {"day": "2025-01-01", "last_day": date(2024, 12, 20)}


def test_a_held_list_shows_no_cause_that_has_gone_and_no_note_once_it_is_out(
    officer, national, members
):
    RatingList.objects.update(automatic_from=APRIL, needs_approval=True)
    run_due()
    assert "no games" in front(officer)
    play(*members[:2])
    run_due()
    page = compute(officer, national)
    block, job = front(officer).split("The job that publishes lists")
    assert "The list is held until you approve it." in block and "no games" not in block + job
    assert "waits. This list is set to wait for approval." in job
    approve(officer, national, page)
    assert "waits." not in front(officer).split("The job that publishes lists")[1]


def test_a_first_list_with_nobody_rated_says_how_to_open_it(officer, national):
    RatingList.objects.update(automatic_from=APRIL)
    play(member("Aerden, Lotte"), member("Brouwels, Karel"))
    assert "It will be held for your approval if nobody is rated on it." in front(officer)
    page = compute(officer, national)
    assert "Nobody is rated on this first list." in text_of(page)
    assert "No serious findings" not in page.text
    assert "Open the list" in front(officer)
    approve(officer, national, page)
    assert latest_edition(national).rating_date.date == APRIL
    assert "can still be opened" in front(officer)


def test_approving_says_whether_it_was_this_draft_that_came_out(officer, national, members, games):
    game = play(*members[2:], day=AUGUST)
    seen = compute(officer, national)
    assert "Published National of 1 October 2024" in text_of(approve(officer, national, seen))
    assert "was already published" in text_of(approve(officer, national, seen))
    correct_result(game, 0, 2, None)
    publish(national, OCTOBER, reason="Reversed")
    assert "published since, with other figures" in text_of(approve(officer, national, seen))


def test_an_approved_draft_counts_a_game_that_moved_no_entry(officer, national, members):
    publish(national, APRIL)
    day = date(2024, 5, 4)
    play(*members[:2], day=day)
    seen = compute(officer, national)
    play(1500, 1600, day=day)
    approve(officer, national, seen)
    edition = latest_edition(national)
    assert (edition.rating_date.date, edition.totals["games"]) == (JULY, 2)
