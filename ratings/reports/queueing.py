"""A tournament's queue of reports: joining it, and the state that each report has in it."""

from django.contrib.auth.models import User
from django.db.models import Max, Q
from django.utils import timezone

from ratings.base.changes import record_change
from ratings.reports.comparing.ledger import sent_reports
from ratings.reports.recording.tournament import fit_days, new_tournament
from ratings.reports.review import Review
from ratings.reports.reviewing import review_report
from ratings.reports.verdicts import forget_verdicts, store_verdict
from ratings.tournaments.models import Report, Tournament
from ratings.words import say

State = Report.State


def join_queue(review: Review, by: User | None) -> None:
    """Make a draft or a returned report wait, after all others. Call it within `locked_report`."""
    report = review.report
    tournament = report.tournament = report.tournament or new_tournament(review)
    report.first_sequence = next_sequence(review, tournament)
    report.turn = tournament.reports.aggregate(last=Max("turn", default=0))["last"] + 1
    report.state, report.is_returned = State.WAITING, False
    report.received_at = report.received_at or timezone.now()
    report.save(
        update_fields=[
            *("tournament", "first_sequence", "turn", "state", "is_returned", "received_at")
        ]
    )
    record_change(by, report, say("Sent."))
    store_comparison(review)
    update_states(tournament, by)
    if review.is_clean or review.doubts:  # Some warnings are for the sender alone.
        store_verdict(review)


def next_sequence(review: Review, tournament: Tournament) -> int:
    """Return the first `Game.sequence` after those of the record and of the reports ahead."""
    on_record = tournament.games.aggregate(last=Max("sequence", default=-1))["last"] + 1
    ahead = (version.report for version in review.earlier)
    return max([on_record, *((r.first_sequence or 0) + len(r.game_ids or ()) for r in ahead)])


def store_comparison(review: Review) -> None:
    """Store who and which games the report is about, for it and for those ahead of it."""
    report, version = review.report, review.version
    report.links = [match.key for match in review.matches]
    report.game_ids, report.removals = version.game_ids(review.left_out), version.removed
    report.partial = version.partial
    report.save(update_fields=["links", "game_ids", "removals", "partial"])
    for earlier in review.earlier:
        earlier.report.save(update_fields=["game_ids", "removals"])


def after_editing(report: Report, by: User | None) -> None:
    """Bring the queue up to date with a change to a report's details or players."""
    if report.state == State.DRAFT or report.tournament is None:
        return
    if report.remark:
        report.is_mended = True
        report.save(update_fields=["is_mended"])
    review = review_report(report)
    if report.state == State.WAITING:
        store_comparison(review)
    else:
        report.links = [match.key for match in review.matches]
        report.save(update_fields=["links"])
    update_states(report.tournament, by)
    store_verdict(review)


def update_states(tournament: Tournament, by: User | None) -> None:
    """Mark as replaced each report that later ones have wholly taken over, and no other.

    A report gets its state back when the report that replaced it is returned or withdrawn.
    """
    reports = sent_reports(tournament.pk)
    first_unaccepted = min((each.turn for each in reports if not each.accepted_at), default=None)
    last_words = tournament.games.values_list("report", "dropped").distinct()
    in_force = set(last_words)
    touched: set[int] = set()
    corrected = set()
    for report in reversed(reports):
        if report.accepted_at:
            stands = (report.pk, False) in in_force
            removes = bool(report.removals) and (report.pk, True) in in_force
            _set_state(report, State.ACCEPTED if stands or removes else State.REPLACED, by)
        elif report.game_ids is not None:
            covered = bool(report.games_touched) and report.games_touched <= touched
            waits = State.RETURNED if report.is_returned else State.WAITING
            replaced = covered or (report.is_returned and report.pk in corrected)
            _set_state(report, State.REPLACED if replaced else waits, by)
        if (
            not report.is_returned
            and first_unaccepted is not None
            and report.turn > first_unaccepted
        ):
            touched |= report.games_touched
        if not report.is_returned or report.state == State.REPLACED:
            corrected.add(report.corrects_id)
    fit_days(tournament)
    forget_verdicts(Q(tournament=tournament))


def _set_state(report: Report, state: str, by: User | None) -> None:
    if report.state == state:
        return
    report.state, report.doubt_count = state, 0
    report.save(update_fields=["state", "doubt_count"])
    if state == State.REPLACED:
        record_change(by, report, say("Replaced by a later version."))
    else:
        record_change(by, report, say("No longer replaced by a later version."))
