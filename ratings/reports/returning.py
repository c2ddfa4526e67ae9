"""Returning a report to its sender, to be mended."""

from django.contrib.auth.models import User
from django.utils import timezone

from ratings.base.changes import record_change
from ratings.reports.notices.reviewed import tell_returned
from ratings.reports.queueing import update_states
from ratings.reports.review import refuse_if_changed
from ratings.reports.withdrawing import taking_back
from ratings.tournaments.locking import locked_report, wrong_state
from ratings.tournaments.models import Report
from ratings.words import Refusal, say

State = Report.State


def return_report(report: Report, remark: str, by: User | None, *, seen: str | None = None) -> bool:
    """Take a waiting report out of the queue, mail the remark, and return whether this call did.

    A further remark on a report that is already returned is added to the first, and mailed too.
    `seen` is the fingerprint of what `taking_back` showed.
    """
    if not (remark := remark.strip()):
        raise Refusal(say("Write a remark, so that the organiser knows what to mend."))
    with locked_report(report):
        if report.state == State.RETURNED:
            if remark not in report.remark.split("\n\n") and remark != report.remark:
                _store_remark(report, f"{report.remark}\n\n{remark}")
                record_change(by, report, say("A remark was added."))
            return False
        if report.state != State.WAITING or report.tournament is None:
            raise wrong_state(report)
        refuse_if_changed(taking_back(report), seen)
        report.state, report.is_returned, report.is_mended = State.RETURNED, True, False
        report.save(update_fields=["state", "is_returned", "is_mended"])
        _store_remark(report, remark)
        record_change(by, report, say("Returned."))
        update_states(report.tournament, by)
    return True


def _store_remark(report: Report, remark: str) -> None:
    report.remark, report.reviewed_at = remark, timezone.now()
    report.save(update_fields=["remark", "reviewed_at"])
    tell_returned(report)
