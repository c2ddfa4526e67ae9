"""A reviewed draft becomes a report that waits, under a tournament."""

from django.contrib.auth.models import User
from django.utils import timezone

from ratings.base.changes import record_change
from ratings.reports.review import Review
from ratings.tournaments.access import organiser_of
from ratings.tournaments.models import Report, Tournament
from ratings.words import say

State = Report.State


def hand_in(review: Review, by: User | None) -> None:
    """Call it within `changing(report)`."""
    report = review.report
    if report.tournament is None:
        organiser = organiser_of(report.sender)
        report.tournament = Tournament(
            organiser=organiser, club=organiser.club if organiser else None
        )
        copy_details(review, report.tournament)
    report.state = State.WAITING
    report.received_at = report.received_at or timezone.now()
    report.links = [match.key for match in review.matches]
    report.doubt_count, report.is_clean = len(review.doubts), review.is_clean
    report.save(
        update_fields=["tournament", "state", "received_at", "links", "doubt_count", "is_clean"]
    )
    record_change(by, report, say("Sent."))
    replace_earlier(report, (State.WAITING, State.RETURNED), by)


def copy_details(review: Review, tournament: Tournament) -> None:
    """A part widens its tournament's dates, and leaves the rest as it is."""
    report, event = review.report, review.event
    if report.partial and tournament.pk:
        tournament.start = min(tournament.start, review.start)
        tournament.end = max(tournament.end, review.end)
    else:
        tournament.name, tournament.start, tournament.end = report.name, review.start, review.end
        tournament.system = report.system or tournament.system
        tournament.place = report.place or tournament.place
        tournament.time_control = event.time_control or tournament.time_control
        tournament.arbiter = event.arbiter or tournament.arbiter
    tournament.category_id = report.category_id or tournament.category_id
    tournament.save()


def replace_earlier(report: Report, states: tuple[str, ...], by: User | None) -> None:
    """A whole version replaces those before it. A part replaces only a part that was returned."""
    earlier = Report.objects.filter(
        tournament=report.tournament_id, received_at__lte=report.received_at
    )
    if report.partial:
        earlier = earlier.filter(
            state=State.RETURNED,
            partial=True,
            start__lte=report.end,
            end__gte=report.start or report.end,
        )
    for other in earlier.exclude(pk=report.pk):
        # Not asked of SQLite, which would then go through every report in those states.
        if other.state in states:
            other.state, other.doubt_count = State.REPLACED, 0
            other.save(update_fields=["state", "doubt_count"])
            record_change(by, other, say("Replaced by a later version."), report=report.pk)
