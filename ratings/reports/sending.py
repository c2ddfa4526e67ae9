"""Sending a report in, for staff to review."""

from django.contrib.auth.models import User

from ratings.accounts.roles import is_reviewer
from ratings.base.models import Federation
from ratings.reports.accepting import accept_reviewed
from ratings.reports.placing import place_draft
from ratings.reports.queueing import join_queue
from ratings.reports.review import Review, refuse_if_changed
from ratings.reports.reviewing import review_report
from ratings.tournaments.access import organiser_of
from ratings.tournaments.locking import locked_report, wrong_state
from ratings.tournaments.models import Report
from ratings.words import Refusal, say

State = Report.State


def send_report(
    report: Report, by: User | None, *, ticked: bool = False, seen: str | None = None
) -> bool:
    """Send a draft or a returned report, and return whether this call did.

    Doubts may be left to staff, but warnings must be `ticked`. `seen` is the fingerprint of the
    review that the sender was shown. A trusted organiser's clean report is accepted at once,
    and so is any without doubts that a club's own staff send.
    """
    # In its own transaction, so that the draft keeps its tournament if sending is refused.
    with locked_report(report):
        if place_draft(report):
            report.save(update_fields=["tournament", "category"])
    with locked_report(report):
        if report.state in (State.WAITING, State.ACCEPTED):
            return False
        if not report.is_open:
            raise wrong_state(report)
        review = review_report(report)
        review.refuse_errors()
        refuse_if_changed(review, seen)
        if not ticked and (warnings := review.warnings):
            raise Refusal(say("Tick the warnings first. {first}", first=warnings[0].message))
        if seen is None:
            _refuse_unseen_removals(review)
        join_queue(review, by)
        organiser = organiser_of(report.sender)
        if organiser and organiser.trusted and review.is_clean:
            accept_reviewed(review, None)
        elif by and is_reviewer(by) and Federation.load().is_club and not review.doubts:
            accept_reviewed(review, by)
    return True


def _refuse_unseen_removals(review: Review) -> None:
    """Refuse to remove games that arrived after the upload, which the sender has not seen."""
    games = (review.ledger.expected.get(key) for key in review.version.removed)
    receipts = (game.received_at for game in games if game and not game.dropped)
    if any(at and at > review.report.created_at for at in receipts):
        raise Refusal(
            say("This would remove games that were sent after it was uploaded. Upload it again.")
        )
