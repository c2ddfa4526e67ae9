"""A report's preview: its review, with the rating dates and the estimated changes."""

from dataclasses import dataclass, field, replace
from datetime import date, datetime

from django.utils import timezone

from ratings.formats.event import Pairing
from ratings.lists.dates import counts_for, deadline_of
from ratings.lists.live import estimate_changes
from ratings.lists.models import RatingList
from ratings.reports.comparing.first_receipt import earlier_receipts
from ratings.reports.review import Review
from ratings.reports.reviewing import lists_of, review_report
from ratings.tournaments.models import Report


@dataclass
class Outlook:
    """What a report means for one list."""

    rating_list: RatingList
    dates: list[date]
    """The rating dates that its new games count for: several, if it spans periods."""
    changes: dict[int, tuple[int | None, int | None]]
    """By entrant index, the rating now and after the report's games that are not yet rated."""

    @property
    def deadline(self) -> datetime:
        return deadline_of(self.rating_list, self.dates[0])


@dataclass
class Preview(Review):
    outlooks: list[Outlook] = field(default_factory=list)
    """One for each list that has games of it still to rate, unless the report has an error."""


def preview(report: Report) -> Preview:
    """The review, with rating dates and estimated changes. It changes nothing."""
    found = Preview(**vars(review_report(report)))
    if not found.errors:
        found.outlooks = list(filter(None, (_outlook(found, each) for each in lists_of(report))))
    return found


def _outlook(found: Review, rating_list: RatingList) -> Outlook | None:
    version, event = found.version, found.event
    rated = {at for at, key in version.kept.items() if version.stored[key].times_rated}
    due = {
        at: each
        for at, each in enumerate(event.pairings)
        if at not in rated
        and at not in found.left_out
        and (each.day or found.end) >= (rating_list.games_from or date.min)
    }
    if not due:
        return None
    event = replace(event, pairings=list(due.values()), start=found.start, end=found.end)
    keys = [match.key for match in found.matches]
    changes = estimate_changes(rating_list, event, keys)
    return Outlook(rating_list, _rating_dates(found, rating_list, due), changes)


def _rating_dates(found: Review, rating_list: RatingList, due: dict[int, Pairing]) -> list[date]:
    version, now = found.version, found.report.received_at or timezone.now()
    received = earlier_receipts(found.report, found.matches, found.end)
    received |= {at: version.stored[key].received_at for at, key in version.kept.items()}
    whole = rating_list.rules_on(counts_for(rating_list, found.end, None)).rates_whole_events
    games = {
        (found.end if whole else each.day or found.end, received.get(at, now))
        for at, each in due.items()
    }
    # Every day of one period counts for the same date, so one of them will do.
    one_a_period = {(rating_list.calendar.after(day), when): (day, when) for day, when in games}
    return sorted({counts_for(rating_list, *case) for case in one_a_period.values()})
