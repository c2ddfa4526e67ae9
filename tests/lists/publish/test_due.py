from datetime import date

import pytest
import time_machine

from ratings.base.models import LastRun
from ratings.lists.models import Adjustment, Edition, ListRules
from ratings.lists.publish.drafts import approve_draft
from ratings.lists.publish.due import run_due
from ratings.lists.settings.setup import set_list
from tests.builders import APRIL, JULY, OPENING, member, open_with, play


@pytest.fixture
def ann(national, admin_user):
    player = member("Aerts, Ann")
    open_with(national, {player: 1700})
    national.automatic_from = OPENING
    national.save()
    return player


@pytest.fixture
def run_at(django_capture_on_commit_callbacks):
    def run(moment):
        with time_machine.travel(moment), django_capture_on_commit_callbacks(execute=True):
            return " ".join(map(str, run_due()))

    return run


def published():
    return [edition.rating_date.date for edition in Edition.objects.current()]


def test_the_list_comes_out_at_midnight_in_brussels(ann, run_at):
    play(ann, 1700)
    assert run_at("2024-03-31 21:59:00Z") == ""
    assert "Published National of 2024-04-01" in run_at("2024-03-31 22:00:00Z")
    assert run_at("2024-03-31 22:05:00Z") == ""
    assert published() == [OPENING, APRIL]


def test_it_catches_up_in_order(ann, run_at):
    play(ann, 1700)
    play(ann, 1712, day=date(2024, 5, 1))
    run_at("2024-08-15 12:00Z")
    assert [each.rating for each in ann.entries.order_by("edition")] == [1700, 1712, 1724]


def test_it_leaves_history_to_the_officer(national, ann, run_at):
    national.automatic_from = JULY
    national.save()
    play(ann, 1700)
    assert "2024-04-01 waits. The list is automatic from 2024-07-01" in run_at("2024-08-15 12:00Z")
    assert published() == [OPENING]


def test_an_empty_installation_has_nothing_due(national, run_at):
    assert run_at("2030-01-01 12:00Z") == ""
    assert LastRun.objects.get().succeeded


def test_an_empty_period_is_held_until_its_games_are_in(ann, run_at, mailoutbox):
    assert "no games" in run_at("2024-04-01 12:00Z")
    assert "no games" in run_at("2024-04-01 12:05Z")
    assert published() == [OPENING]
    play(ann, 1700)
    assert "Published" in run_at("2024-04-01 12:10Z")
    assert [(mail.to, "no games" in mail.body) for mail in mailoutbox] == [
        (["admin@example.com"], True)
    ]


def test_a_mean_that_jumps_is_held(national, ann, run_at):
    play(ann, 1700)
    Adjustment.objects.create(
        rating_list=national, date=APRIL, player=ann, rating=2700, reason="Slip"
    )
    assert "jumps by +1000.0 points" in run_at("2024-04-01 12:00Z")


def test_a_list_may_wait_for_approval(national, ann, run_at):
    national.needs_approval = True
    national.save()
    play(ann, 1700)
    assert "wait for approval" in run_at("2024-04-01 12:00Z")
    approve_draft(Edition.objects.get(published_at=None), None)
    assert (run_at("2024-04-01 13:00Z"), published()) == ("", [OPENING, APRIL])


def test_a_failure_is_recorded_and_mailed_once(ann, run_at, mailoutbox):
    ListRules.objects.update(rule_set="uninstalled")
    for _ in range(2):
        assert "no rule set “uninstalled”" in run_at("2024-04-01 12:00Z")
    assert (LastRun.objects.get().succeeded, len(mailoutbox)) == (False, 1)


def test_past_dates_that_a_new_calendar_adds_are_left_to_an_officer(ann, run_at):
    play(ann, 1700, day=date(2024, 1, 20))
    with time_machine.travel("2024-03-10 12:00:00Z"):
        set_list("national", calendar="monthly")
    assert "2024-02-01 waits. The list is automatic from 2024-03-10" in run_at("2024-03-11 12:00Z")
    assert published() == [OPENING]
