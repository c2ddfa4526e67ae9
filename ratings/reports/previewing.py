"""A report's preview: its review, with the rating dates and the estimated changes."""

from dataclasses import dataclass, field, replace
from datetime import date, datetime

from django.db.models import Q
from django.utils import timezone

from ratings.formats.event import Pairing
from ratings.lists.compute.live import estimate_changes
from ratings.lists.dates import deadline_of, first_day_rated
from ratings.lists.forecast import Arrival, arrivals_of, rating_dates
from ratings.lists.models import RatedGame, RatingList
from ratings.lists.periods import unrated_games
from ratings.reports.checks.lists import span_of
from ratings.reports.review import Review
from ratings.reports.reviewing import lists_of, review_report
from ratings.tournaments.models import Report
from ratings.tournaments.models.game import GameQuerySet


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
    """Review the report, and add its rating dates and estimated changes. Stores nothing."""
    found = Preview(**vars(review_report(report)))
    if not found.errors:
        found.outlooks = list(filter(None, (_outlook(found, each) for each in lists_of(report))))
    return found


def _outlook(found: Review, rating_list: RatingList) -> Outlook | None:
    event, kept = found.event, found.version.known
    first_day, tournament = first_day_rated(rating_list), found.report.tournament_id
    unrated = unrated_games(rating_list).filter(tournament=tournament or 0)
    rated = RatedGame.objects.filter(rating_list=rating_list, game__tournament=tournament or 0)
    rated_keys = set(rated.values_list("game", flat=True))
    missed = set(unrated.filter(day__lt=first_day).values_list("pk", flat=True))
    due = {
        at: each
        for at, each in enumerate(event.pairings)
        if at not in found.left_out
        and kept.get(at) not in rated_keys
        and ((each.day or found.end) >= first_day or kept.get(at) in missed)
    }
    if not due:
        return None
    start, end = span_of(found)
    event = replace(event, pairings=list(due.values()), start=start, end=end)
    changes = estimate_changes(rating_list, event, [match.key for match in found.matches])
    own = _arrivals(found, due, unrated.filter(Q(deadline_waived=True) | Q(day__lt=first_day)))
    other_parts = arrivals_of(rating_list, unrated) if found.version.partial else set()
    dates = rating_dates(rating_list, start, end, own | other_parts)
    return Outlook(rating_list, sorted({dates[each] for each in own}), changes)


def _arrivals(found: Review, due: dict[int, Pairing], no_deadline: GameQuerySet) -> set[Arrival]:
    """Return when the games were played and first received, in this report or an earlier one."""
    waived, known = set(no_deadline.values_list("pk", flat=True)), found.version.known
    now = found.report.received_at or timezone.now()

    def received(at: int) -> datetime | None:
        if at not in known:
            return now
        return None if known[at] in waived else found.received_at(at)

    return {Arrival(each.day or found.end, received(at)) for at, each in due.items()}
