"""A report's preview: its review, with the rating dates and the estimated changes."""

from dataclasses import dataclass, field, replace
from datetime import date, datetime

from django.utils import timezone

from ratings.lists.compute.live import estimate_changes
from ratings.lists.dates import first_open_day
from ratings.lists.deadlines import counts_for, deadline_of, deadline_to_show
from ratings.lists.forecast import ReportingLimit
from ratings.lists.models import RatingList
from ratings.reports.forecasting import forecast_pairings, span_of
from ratings.reports.review import Review
from ratings.reports.reviewing import lists_of, review_report
from ratings.tournaments.models import Report


@dataclass
class Outlook:
    """What a report means for one list."""

    rating_list: RatingList
    dates: list[date]
    """The rating dates that its new games count for: several, if it spans periods."""
    too_late: bool
    """Whether it has games that come too late to be rated. They get no date or estimate."""
    changes: dict[int, tuple[int | None, int | None]] = field(default_factory=dict)
    """By entrant index, the rating now and after the report's games that are not yet rated."""

    @property
    def deadline(self) -> datetime | None:
        return deadline_to_show(self.rating_list, self.dates[0])


@dataclass
class Preview(Review):
    outlooks: list[Outlook] = field(default_factory=list)
    """One for each list that has games of it still to rate, unless the report has an error."""


def preview(report: Report) -> Preview:
    """Review the report, and add its rating dates and estimated changes. Stores nothing."""
    found = Preview(**vars(review_report(report)))
    if not found.errors:
        found.outlooks = list(filter(None, (_outlook(found, each) for each in lists_of(report))))
    return found


def usual_member_from(found: Review) -> date:
    """Suggest the day from which a report's new players are members: as a rule, today.

    On a list that catches up they would then be guests, so there it is the event's first day.
    """
    today = timezone.localdate()
    for rating_list in lists_of(found.report):
        day = counts_for(rating_list, found.start, None)
        if day < today and rating_list.catches_up(day, deadline_of(rating_list, day)):
            return min(max(found.start, first_open_day()), today)
    return today


def _outlook(found: Review, rating_list: RatingList) -> Outlook | None:
    dates = forecast_pairings(found, rating_list)
    if not dates:
        return None
    (start, end), limit = span_of(found), ReportingLimit(rating_list)
    days = set(dates.values())
    too_late = {day for day in days if limit.is_too_late(end, day)}
    outlook = Outlook(rating_list, sorted(days - too_late), bool(too_late))
    if outlook.dates:
        pairings = [found.event.pairings[at] for at, day in dates.items() if day not in too_late]
        event = replace(found.event, pairings=pairings, start=start, end=end)
        outlook.changes = estimate_changes(rating_list, event, [each.key for each in found.matches])
    return outlook
