"""Accepting a report, which puts its changes on record."""

from collections.abc import Iterable
from datetime import date

from django.contrib.auth.models import User
from django.utils import timezone

from ratings.base.changes import record_change
from ratings.reports.matching.remembered import remember_spellings
from ratings.reports.notices.reviewed import tell_accepted
from ratings.reports.queueing import reserve_sequences, store_comparison, take_turn, update_states
from ratings.reports.recording.games import store_games
from ratings.reports.recording.new_players import enrol_new_players
from ratings.reports.recording.participants import rebuild_byes, store_participants
from ratings.reports.recording.particulars import has_particulars, rebuild_particulars
from ratings.reports.recording.past_games import keep_past_games
from ratings.reports.recording.tournament import take_details
from ratings.reports.recovering import recover_left_out_games
from ratings.reports.review import Review, refuse_if_changed
from ratings.reports.reviewing import review_report
from ratings.reports.verdicts import forget_verdicts_around, store_verdict
from ratings.tournaments.locking import locked_report, wrong_state
from ratings.tournaments.models import Bye, Report
from ratings.words import say

State = Report.State


def accept_report(
    report: Report, by: User | None, *, seen: str | None = None, member_from: date | None = None
) -> bool:
    """Accept the report with its warnings and new players, and return whether this call did.

    `seen` is the fingerprint of the review that staff were shown. New players are members from
    `member_from`, or today. The review is made afresh under the lock, so of two copies only the
    first gets in.
    """
    with locked_report(report):
        if report.accepted_at is not None and report.state != State.WITHDRAWN:
            return False
        if not report.is_open:
            raise wrong_state(report)
        review = review_report(report)
        refuse_if_changed(review, seen)
        accept_reviewed(review, by, member_from=member_from)
    return True


def accept_clean_reports(by: User | None, reports: Iterable[Report] | None = None) -> list[Report]:
    """Accept the clean ones among the given reports, or among all that wait, and return them."""
    waiting = Report.objects.filter(state=State.WAITING).order_by("received_at", "pk")
    if reports is not None:
        waiting = waiting.filter(pk__in=[report.pk for report in reports])
    accepted = []
    for report in waiting:
        with locked_report(report):
            if report.state == State.WAITING:
                review = review_report(report)
                if review.is_clean:
                    accept_reviewed(review, by)
                    accepted.append(report)
                else:
                    store_verdict(review)
        report.forget_event()
    return accepted


def accept_reviewed(
    review: Review, by: User | None, *, member_from: date | None = None, waived: bool = False
) -> None:
    """Accept a report whose review was made within the same `locked_report(report)`."""
    report = review.report
    review.refuse_errors()
    review.refuse_doubts()
    tournament = report.tournament if report.state == State.WAITING else take_turn(review, by)
    assert tournament is not None
    enrolled = len(review.new_players)
    enrol_new_players(review, member_from or timezone.localdate(), by)
    if report.first_sequence is None:
        report.first_sequence = reserve_sequences(review, tournament)
    store_comparison(review)
    store_games(review, tournament, store_participants(review, tournament), waived)
    report.undo = {
        "days": [str(tournament.start), str(tournament.end)],
        "details": take_details(review, tournament),
        "linked": [review.version.people[match.entrant] for match in review.linked_guests],
        "spellings": remember_spellings(report, review.matches),
        "enrolled": enrolled,
    }
    _mark_accepted(review, by)
    update_states(tournament, by)
    if review.event.byes or Bye.objects.filter(participant__tournament=tournament).exists():
        rebuild_byes(tournament)
    if any(map(has_particulars, review.event.entrants)):
        rebuild_particulars(tournament)
    if review.effect_counts.removed:
        keep_past_games(tournament, by)
    forget_verdicts_around(tournament)
    if review.effect_counts.corrected or review.effect_counts.removed:
        recover_left_out_games(tournament, by)
    tell_accepted(report)


def _mark_accepted(review: Review, by: User | None) -> None:
    report, (added, corrected, removed) = review.report, review.effect_counts
    report.state, report.doubt_count = State.ACCEPTED, 0
    report.reviewed_at = report.accepted_at = timezone.now()
    report.save(
        update_fields=[
            *("state", "doubt_count", "reviewed_at", "accepted_at", "first_sequence", "undo")
        ]
    )
    report.left_out_for.set(each.tournament for each in review.overlaps if each.left_out)
    counts = {"added": added, "corrected": corrected, "dropped": removed}
    record_change(by, report, say("Accepted."), **counts, left_out=review.count(review.left_out))
