"""It is 15 August, and an officer opens a list with the ratings of 1 January."""

from datetime import UTC, date, datetime
from importlib import import_module

import pytest
from django.apps import apps
from django.utils import timezone

from ratings.desk.kit.pages import url_of
from ratings.lists.dates import last_published_date
from ratings.lists.models import RatingList
from ratings.lists.publish.due import run_due
from ratings.lists.settings.setup import set_list
from ratings.tournaments.models import Game
from tests.builders import APRIL, JULY, NAMES, OCTOBER, OPENING, entry, member, open_with
from tests.desk.steps import approve, compute, front, press
from tests.organisers.pages import accept, at, at_the_desk, draft, games, sent
from tests.pages import text_of

WINTER = games("1;Aerden, Lotte;Brouwels, Karel;1-0")
SPRING = games("1;Aerden, Lotte;Corbeel, Nadia;1-0", name="Spring open", day="2024-05-11")


@pytest.fixture
def national(national):
    """The site was installed long before anyone came to open the list."""
    installed = datetime(2023, 12, 1, tzinfo=UTC)
    RatingList.objects.update(automatic_from=installed.date(), created_at=installed)
    national.refresh_from_db()
    return national


def test_both_periods_get_their_games_from_the_officer_or_an_organiser(
    superuser, owner, national, members
):
    for sender, file in ((superuser, WINTER), (owner, SPRING)):
        accept(superuser, sent(sender, file))
    for _ in range(2):
        approve(superuser, national, compute(superuser, national))
    assert [entry(national, day, members[0]).rating for day in (APRIL, JULY)] == [1612, 1624]


def test_the_job_leaves_those_periods_to_the_officer_and_goes_on_after_them(
    superuser, national, members, clock
):
    accept(superuser, sent(superuser, WINTER))
    assert "an officer publishes earlier dates" in str(run_due()[0])
    approve(superuser, national, compute(superuser, national))
    accept(superuser, sent(superuser, SPRING))
    run_due()
    assert last_published_date(national) == APRIL
    approve(superuser, national, compute(superuser, national))
    summer = games("1;Aerden, Lotte;Dumoulin, Ward;1-0", name="Summer open", day="2024-08-10")
    accept(superuser, sent(superuser, summer))
    clock.move_to("2024-10-01 06:00 +0000")
    run_due()
    assert last_published_date(national) == OCTOBER


def test_no_page_names_a_deadline_that_does_not_hold(superuser, owner, national, members):
    report = draft(owner, WINTER)
    preview = text_of(owner.get(at(report)))
    assert "Counts for 1 April 2024" in preview and "29 March" not in preview
    assert "Takes reports until it is published" in preview
    report = sent(owner, SPRING)
    assert "Will count for National, list of 1 July 2024." in text_of(owner.get("/reports/"))
    assert "Takes reports until it is published" in front(superuser)
    assert "Its deadline for reports" not in text_of(owner.get("/"))
    assert at_the_desk(superuser, report).context["form"].initial["member_from"] == date(
        2024, 5, 11
    )


def test_a_waiting_report_is_named_on_the_draft(officer, owner, national, members):
    sent(owner, WINTER)
    assert "Reports that still wait (1)" in text_of(compute(officer, national))


def test_games_that_were_uploaded_before_the_list_was_opened_count_too(superuser, national, clock):
    players = [member(name) for name in NAMES[:2]]
    accept(superuser, sent(superuser, WINTER))
    clock.shift(3600)
    open_with(national, dict.fromkeys(players, 1600))
    approve(superuser, national, compute(superuser, national))
    assert entry(national, APRIL, players[0]).rating == 1612


def test_a_new_list_that_needs_no_opening_catches_up(superuser):
    ladder = set_list("ladder", rules="elo", calendar="quarterly")
    lotte, _ = (member(name) for name in NAMES[:2])
    accept(superuser, sent(superuser, WINTER))
    approve(superuser, ladder, compute(superuser, ladder))
    assert entry(ladder, APRIL, lotte).rating == 1516


def test_a_list_opened_between_a_deadline_and_its_date_waits_for_the_officer(
    superuser, national, clock
):
    clock.move_to("2024-03-31 12:00 +0000")
    players = [member(name) for name in NAMES[:2]]
    open_with(national, dict.fromkeys(players, 1600))
    accept(superuser, sent(superuser, WINTER))
    clock.move_to("2024-04-01 06:00 +0000")
    run_due()
    assert last_published_date(national) == OPENING
    assert compute(superuser, national).context["due"].draft.totals["games"] == 1


def test_a_deadline_that_could_be_met_holds_until_it_is_moved(superuser, national, clock):
    today, players = timezone.now(), [member(name) for name in NAMES[:2]]
    clock.move_to("2024-01-05 12:00 +0000")
    open_with(national, dict.fromkeys(players, 1600))
    clock.move_to(today)
    # Correcting the opening list does not begin the list again.
    open_with(national, {players[1]: 1601}, reason="A slip")
    accept(superuser, sent(superuser, WINTER))
    assert "move its deadline to 15 August 2024" in text_of(compute(superuser, national))
    press(superuser, url_of(national, "deadline"), day=APRIL, last_day="2024-08-15")
    approve(superuser, national, compute(superuser, national))
    assert Game.objects.get().ratings.get().rating_date.date == APRIL


def test_a_list_that_was_stuck_before_the_upgrade_catches_up(superuser, national, members, clock):
    clock.shift(3600)
    accept(superuser, sent(superuser, WINTER))
    clock.shift(3600)
    RatingList.objects.update(created_at=timezone.now(), opened_at=None)
    assert compute(superuser, national).context["due"].draft.totals["games"] == 0
    import_module("ratings.lists.migrations.0008_catching_up_and_fide").date_the_lists(apps, None)
    assert compute(superuser, national).context["due"].draft.totals["games"] == 1
