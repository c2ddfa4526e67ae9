"""A report goes back to its sender, or is taken back by them."""

from django.contrib.auth.models import User
from django.utils import timezone

from ratings.base.changes import record_change
from ratings.reports.notices import tell_returned
from ratings.tournaments.locking import changing, wrong_state
from ratings.tournaments.models import Report
from ratings.words import Refusal, say

State = Report.State


def return_report(report: Report, remark: str, by: User | None) -> bool:
    """Whether this call returned it."""
    if not remark.strip():
        raise Refusal(say("Write a remark, so that the organiser knows what to mend."))
    with changing(report):
        if report.state == State.RETURNED:
            return False
        if report.state != State.WAITING:
            raise wrong_state(report)
        report.state, report.remark = State.RETURNED, remark.strip()
        report.reviewed_at = timezone.now()
        report.save(update_fields=["state", "remark", "reviewed_at"])
        record_change(by, report, say("Returned."))
        tell_returned(report)
    return True


def may_withdraw(report: Report) -> bool:
    if report.state in (State.WITHDRAWN, State.REPLACED):
        return False
    return not report.games.filter(dropped=False, ratings__isnull=False).exists()


def withdraw_report(report: Report, by: User | None) -> bool:
    """Whether this call withdrew it. Its games, if it was accepted, no longer count."""
    with changing(report):
        if report.state == State.WITHDRAWN:
            return False
        if report.state == State.REPLACED:
            raise wrong_state(report)
        if not may_withdraw(report):
            raise Refusal(
                say("This report has been rated. Send a new version, or ask the rating officer.")
            )
        dropped = report.games.filter(dropped=False).update(dropped=True)
        report.state, report.doubt_count = State.WITHDRAWN, 0
        report.save(update_fields=["state", "doubt_count"])
        record_change(by, report, say("Withdrawn."), dropped=dropped)
    return True
