"""Which actions make the desk say that a correction may be pending, or that a draft is old."""

from datetime import date
from types import SimpleNamespace

import pytest

from ratings.base.changes import record_change
from ratings.base.jobs import run_waiting_jobs
from ratings.base.models import Change
from ratings.desk.jobs.corrections import start_check
from ratings.desk.kit.pages import url_of
from ratings.desk.pending_corrections import correction_status
from ratings.formats.adjustments_table import AdjustmentRow
from ratings.lists.marks import marks_on_draft, marks_on_published
from ratings.lists.publish.corrections import pending_corrections
from ratings.lists.publish.drafts import compute_draft
from ratings.lists.publish.late_games import rate_in_own_period
from ratings.lists.publish.publishing import publish
from ratings.lists.settings.adjusting import adjust, adjust_many
from ratings.lists.settings.editing import move_deadline
from ratings.lists.settings.setup import set_list
from ratings.members.merging import merge_players
from ratings.players.memberships import lapse
from ratings.players.models import Player
from ratings.reports.accepting import accept_report
from ratings.reports.withdrawing import withdraw_report
from ratings.tournaments.amending import correct_result, link_guest, move_games
from ratings.tournaments.voiding import void_games, void_tournament
from ratings.words import say
from tests.builders import APRIL, JULY, OCTOBER, member, open_with, play, tournament
from tests.reports.sending import accepted, sent

pytestmark = pytest.mark.slow

MAY = date(2024, 5, 11)
ROW = AdjustmentRow("1", 1700, None, "", "Why", "after", 0)


@pytest.fixture
def club(national):
    """April is published, with a game and a guest's game. July has a game and a draft."""
    ann, bo, cas = (member(name) for name in ("Aerts, Ann", "Baert, Bo", "Cool, Cas"))
    open_with(national, dict.fromkeys((ann, bo, cas), 1600))
    rated, with_guest = play(ann, bo), play(ann, 1500)
    publish(national, APRIL)
    unrated = play(ann, bo, day=MAY)
    play(bo, cas, day=date(2024, 3, 3))
    compute_draft(national)
    assert not marks_on_draft(national).exists() and not marks_on_published().exists()
    return SimpleNamespace(
        list=national, bo=bo, cas=cas, rated=rated, guest=with_guest.black, unrated=unrated
    )


def look():
    start_check(None)
    run_waiting_jobs()
    return correction_status()


CORRECTING = {
    "result": lambda c: correct_result(c.rated, 0, 2, None),
    "move": lambda c: move_games([c.rated], c.bo, c.cas, None),
    "guest": lambda c: link_guest(c.guest, c.cas, None),
    "void game": lambda c: void_games([c.rated], "Why", None),
    "void event": lambda c: void_tournament(c.rated.tournament, "Why", None),
    "lapse": lambda c: lapse(c.cas, date(2024, 3, 20)),
    "merge": lambda c: merge_players(member("Cool, C.", start=MAY), c.cas, "Why"),
    "backdated member": lambda c: record_change(None, member("Dik, Dee"), say("Added.")),
    "import": lambda c: record_change(None, member("Dik, Dee") and Player(), say("Imported.")),
    "adjustment": lambda c: adjust(c.list, APRIL, ROW, None),
    "file": lambda c: adjust_many(c.list, APRIL, [ROW], None),
    "rules": lambda c: set_list("national", rules="fide", valid_from=APRIL),
    "late games": lambda c: rate_in_own_period(c.list, None),
}
FOR_THE_NEXT_LIST = {
    "result": lambda c: correct_result(c.unrated, 0, 2, None),
    "void event": lambda c: void_tournament(c.unrated.tournament, "Why", None),
    "new member": lambda c: record_change(None, member("Dik, Dee", start=MAY), say("Added.")),
    "adjustment": lambda c: adjust(c.list, JULY, ROW, None),
    "file": lambda c: adjust_many(c.list, JULY, [ROW], None),
    "rules": lambda c: set_list("national", rules="fide"),
    "deadline": lambda c: move_deadline(c.list, JULY, date(2024, 5, 1), None),
}


@pytest.mark.parametrize("action", CORRECTING)
def test_what_changes_a_published_list_is_flagged_until_it_is_corrected(club, action):
    CORRECTING[action](club)
    Change.objects.all().delete()
    assert pending_corrections(club.list) and correction_status().unchecked
    publish(club.list, APRIL, reason="Mended")
    assert not correction_status().unchecked


@pytest.mark.parametrize("action", FOR_THE_NEXT_LIST)
def test_what_changes_only_the_next_list_outdates_only_its_draft(club, action):
    FOR_THE_NEXT_LIST[action](club)
    Change.objects.all().delete()
    assert marks_on_draft(club.list).exists() and not correction_status().unchecked
    compute_draft(club.list)
    assert not marks_on_draft(club.list).exists()


def test_publishing_takes_in_what_changed_before_it(club):
    correct_result(club.unrated, 0, 2, None)
    publish(club.list, OCTOBER)
    assert not correction_status().unchecked


def test_a_report_on_rated_games_counts_when_it_is_accepted_or_withdrawn(club):
    first = accepted("2024-05-20,1,2,3,1-0")
    first.games.update(deadline_waived=True)
    assert marks_on_draft(club.list).exists() and not correction_status().unchecked
    publish(club.list, JULY)
    mended = sent("2024-05-20,1,2,3,0-1", tournament=first.tournament)
    assert not club.list.marks.exists()
    accept_report(mended, None)
    assert correction_status().unchecked and look().found
    withdraw_report(mended, None)
    assert correction_status().unchecked and not look().found


def test_a_check_and_a_draft_each_clear_only_their_own_mark(club):
    lapse(club.cas, MAY)
    assert not look().unchecked and marks_on_draft(club.list).exists()
    lapse(club.bo, MAY)
    compute_draft(club.list)
    assert correction_status().unchecked


def test_a_change_during_a_check_keeps_its_mark(club, monkeypatch):
    def change_after_reading(rating_list):
        found = pending_corrections(rating_list)
        correct_result(club.rated, 0, 2, None)
        return found

    monkeypatch.setattr("ratings.desk.jobs.corrections.pending_corrections", change_after_reading)
    standing = look()
    assert (standing.found, standing.unchecked) == (False, True)


def test_findings_are_out_of_date_once_a_later_list_is_published(club):
    correct_result(club.rated, 0, 2, None)
    assert not look().unchecked
    publish(club.list, JULY)
    assert correction_status().unchecked


def test_correcting_a_standard_list_flags_the_list_that_falls_back_on_it(club):
    rapid = set_list("rapid", rules="fide", options={"time_control": "rapid"}, category="rapid")
    open_with(rapid, {club.cas: 1600}, day=date(2024, 5, 1))
    play(club.bo, club.cas, 1, MAY, tournament("Rapid", MAY, category="rapid"))
    publish(rapid, date(2024, 6, 1))
    correct_result(club.rated, 0, 2, None)
    publish(club.list, APRIL, reason="Reversed")
    assert pending_corrections(rapid)
    assert [mark.rating_list for mark in marks_on_published()] == [rapid]


def test_handing_a_membership_to_a_newcomer_flags_its_former_holders_lists(club, admin_client):
    newcomer = Player.objects.create(name="Dik, Dee", member_id="9")
    membership = club.cas.memberships.get()
    admin_client.post(url_of(membership), {"player": newcomer.pk, "start": MAY})
    assert pending_corrections(club.list) and correction_status().unchecked
