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
    tournament = take_turn(review, by)
    store_comparison(review)
    update_states(tournament, by)
    if review.is_clean or review.doubts:  # Some warnings are for the sender alone.
        store_verdict(review)


def take_turn(review: Review, by: User | None) -> Tournament:
    """Mark the report as sent last, and return its tournament, which is created if need be."""
    report = review.report
    tournament = report.tournament = report.tournament or new_tournament(review)
    report.first_sequence = reserve_sequences(review, tournament)
    report.turn = tournament.reports.aggregate(last=Max("turn", default=0))["last"] + 1
    report.state, report.is_returned = State.WAITING, False
    report.received_at = report.received_at or timezone.now()
    fields = ["tournament", "first_sequence", "turn", "state", "is_returned", "received_at"]
    report.save(update_fields=fields)
    record_change(by, report, say("Sent."))
    return tournament


def reserve_sequences(review: Review, tournament: Tournament) -> int:
    """Return the first `Game.sequence` after those of the record and of the reports ahead.

    Reports of release 1.0.0 that are ahead get theirs now, which `store_comparison` saves.
    """
    free = tournament.games.aggregate(last=Max("sequence", default=-1))["last"] + 1
    for ahead in (version.report for version in review.earlier):
        if ahead.first_sequence is None:
            ahead.first_sequence = free
        free = max(free, ahead.first_sequence + len(ahead.game_ids or ()))
    return free


def store_comparison(review: Review) -> None:
    """Save the player and game ids that the review found, also for the reports ahead."""
    report, version = review.report, review.version
    report.links = [match.key for match in review.matches]
    report.game_ids, report.removals = version.game_ids(review.left_out), version.removed
    report.partial = version.partial
    report.save(update_fields=["links", "game_ids", "removals", "partial"])
    for earlier in review.earlier:
        earlier.report.save(update_fields=["game_ids", "removals", "first_sequence"])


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
    last_words = set(tournament.games.values_list("report", "dropped").distinct())
    for place, report in enumerate(reports, 1):
        if report.accepted_at:
            gives_a_game = (report.pk, False) in last_words
            removes_one = bool(report.removals) and (report.pk, True) in last_words
            _set_state(
                report, State.ACCEPTED if gives_a_game or removes_one else State.REPLACED, by
            )
        elif report.game_ids is not None:
            own_state = State.RETURNED if report.is_returned else State.WAITING
            is_replaced = _is_taken_over(report, reports[place:])
            _set_state(report, State.REPLACED if is_replaced else own_state, by)
    fit_days(tournament)
    forget_verdicts(Q(tournament=tournament))


def _is_taken_over(report: Report, later: list[Report]) -> bool:
    """Tell whether later reports give or remove every game of this unaccepted one."""
    corrections = {report.pk}
    for each in later:
        if each.corrects_id in corrections:
            corrections.add(each.pk)
    later = [each for each in later if not each.is_returned]
    is_corrected = any(each.pk in corrections for each in later)
    if report.is_returned and is_corrected:
        return True
    # Games that it leaves out as copies have no id, and no part speaks for them.
    if None in (report.game_ids or ()) and not is_corrected and all(each.partial for each in later):
        return False
    own = report.games_touched
    return bool(own) and not own.difference(*(each.games_touched for each in later))


def _set_state(report: Report, state: str, by: User | None) -> None:
    if report.state == state:
        return
    report.state, report.doubt_count = state, 0
    report.save(update_fields=["state", "doubt_count"])
    if state == State.REPLACED:
        record_change(by, report, say("Replaced by a later version."))
    else:
        record_change(by, report, say("No longer replaced by a later version."))
