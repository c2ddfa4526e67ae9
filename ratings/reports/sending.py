"""Handing a report in."""

from django.contrib.auth.models import User

from ratings.reports.accepting import accept_reviewed
from ratings.reports.handing_in import hand_in
from ratings.reports.reviewing import review_report
from ratings.tournaments.access import organiser_of
from ratings.tournaments.locking import changing, wrong_state
from ratings.tournaments.models import Report

State = Report.State


def send_report(report: Report, by: User | None, *, ticked: bool = False) -> bool:
    """Whether this call sent it. Doubts may be left to staff; warnings need to be `ticked`."""
    with changing(report):
        if report.state in (State.WAITING, State.ACCEPTED):
            return False
        if not report.is_open:
            raise wrong_state(report)
        review = review_report(report)
        review.refuse_errors()
        if not ticked:
            review.refuse_warnings()
        returned = report.state == State.RETURNED
        hand_in(review, by)
        organiser = organiser_of(report.sender)
        if organiser and organiser.trusted and review.is_clean and not returned:
            accept_reviewed(review, None)
    return True
