"""Handing a report in. Doors call this through `ratings.lists.reports`."""

from django.contrib.auth.models import User

from ratings.tournaments.accepting import accept_reviewed
from ratings.tournaments.access import organiser_of
from ratings.tournaments.handing_in import hand_in
from ratings.tournaments.locking import changing, wrong_state
from ratings.tournaments.models import Report
from ratings.tournaments.review import Reviewer

State = Report.State


def send(report: Report, by: User | None, reviewer: Reviewer, *, ticked: bool = False) -> bool:
    """Whether this call sent it. Doubts may be left to staff; warnings need to be `ticked`."""
    with changing(report):
        if report.state in (State.WAITING, State.ACCEPTED):
            return False
        if not report.is_open:
            raise wrong_state(report)
        review = reviewer(report)
        review.refuse_errors()
        if not ticked:
            review.refuse_warnings()
        returned = report.state == State.RETURNED
        hand_in(review, by)
        organiser = organiser_of(report.sender)
        if organiser and organiser.trusted and review.is_clean and not returned:
            accept_reviewed(review, None)
    return True
