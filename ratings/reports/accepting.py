"""Accepting a report, which puts its games on record."""

from collections.abc import Iterable
from dataclasses import replace
from datetime import date

from django.contrib.auth.models import User
from django.db.models import Max, Min
from django.utils import timezone

from ratings.base.changes import record_change
from ratings.reports.handing_in import copy_details, hand_in, replace_earlier
from ratings.reports.new_players import enrol_new_players
from ratings.reports.notices import tell_accepted
from ratings.reports.review import Review
from ratings.reports.reviewing import review_report
from ratings.reports.settling import remember_spellings
from ratings.reports.storing import store_games
from ratings.tournaments.locking import changing, wrong_state
from ratings.tournaments.models import Report, Tournament
from ratings.words import say

State = Report.State


def accept_report(report: Report, by: User | None, *, member_from: date | None = None) -> bool:
    """Whether this call accepted it. That ticks its warnings and confirms its new players.

    The review is made afresh under the lock, so of two copies only the first gets in.
    """
    with changing(report):
        if report.accepted_at is not None and report.state != State.WITHDRAWN:
            return False
        if not report.is_open:
            raise wrong_state(report)
        accept_reviewed(review_report(report), by, member_from=member_from)
    return True


def accept_clean_reports(by: User | None, reports: Iterable[Report] | None = None) -> list[Report]:
    """Those that were accepted, oldest first, out of the given reports or all that wait."""
    waiting = Report.objects.filter(state=State.WAITING).order_by("received_at", "pk")
    wanted = None if reports is None else {report.pk for report in reports}
    accepted = []
    for report in waiting:
        if wanted is None or report.pk in wanted:
            with changing(report):
                if report.state == State.WAITING and _accept_if_clean(review_report(report), by):
                    accepted.append(report)
            report.forget_event()
    return accepted


def _accept_if_clean(review: Review, by: User | None) -> bool:
    if review.is_clean:
        accept_reviewed(review, by)
        return True
    reports = Report.objects.filter(pk=review.report.pk)
    reports.update(is_clean=False, doubt_count=len(review.doubts))
    return False


def accept_reviewed(
    review: Review, by: User | None, *, member_from: date | None = None, waived: bool = False
) -> None:
    """The review must have been made within the same `changing(report)`."""
    report = review.report
    review.refuse_errors()
    review.refuse_doubts()
    if report.state == State.DRAFT or report.tournament is None:
        hand_in(review, by)
    tournament, now = report.tournament, timezone.now()
    assert tournament is not None
    enrol_new_players(review, member_from or timezone.localdate(), by)
    store_games(review, tournament, report.received_at or now, waived)
    copy_details(review, tournament)
    if review.version.stored:
        _hold_every_game(tournament)
    remember_spellings(report, review.matches)
    report.state, report.reviewed_at, report.accepted_at = State.ACCEPTED, now, now
    report.links, report.doubt_count = [match.key for match in review.matches], 0
    report.save(update_fields=["state", "reviewed_at", "accepted_at", "links", "doubt_count"])
    replace_earlier(report, (State.ACCEPTED, State.WAITING, State.RETURNED), by)
    record_change(by, report, say("Accepted."), **_counts(review))
    tell_accepted(report)


def _hold_every_game(tournament: Tournament) -> None:
    """Copies are looked for by their tournaments' dates."""
    days = tournament.games.filter(dropped=False).aggregate(first=Min("day"), last=Max("day"))
    tournament.start = min(tournament.start, days["first"] or date.max)
    tournament.end = max(tournament.end, days["last"] or date.min)
    tournament.save(update_fields=["start", "end"])


def _counts(review: Review) -> dict[str, int]:
    event, difference = review.event, review.difference
    left_out = replace(event, pairings=[event.pairings[at] for at in review.left_out]).game_count
    if difference is None:
        return {"added": event.game_count - left_out, "left_out": left_out}
    return {
        "added": len(difference.added),
        "corrected": len(difference.corrected),
        "dropped": len(difference.dropped),
        "left_out": left_out,
    }
