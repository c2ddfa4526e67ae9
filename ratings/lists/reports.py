"""Reports as the lists see them. Every door previews, sends and accepts through here."""

from collections.abc import Collection, Iterable, Iterator
from dataclasses import dataclass, field, replace
from datetime import date, datetime
from functools import partial

from django.contrib.auth.models import User
from django.utils import timezone

from ratings.formats.event import Pairing
from ratings.formats.findings import Finding, Grade
from ratings.lists.dates import counts_for, deadline_of, latest_edition
from ratings.lists.live import estimate_changes
from ratings.lists.models import Edition, RatingList
from ratings.tournaments.accepting import accept, accept_clean
from ratings.tournaments.comparing.first_receipt import earlier_receipts
from ratings.tournaments.matching.directory import rows_where
from ratings.tournaments.matching.match import Strength
from ratings.tournaments.models import Report
from ratings.tournaments.review import Review
from ratings.tournaments.reviewing import review_report
from ratings.tournaments.sending import send
from ratings.words import say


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
    found = Preview(**vars(review(report)))
    if not found.errors:
        found.outlooks = list(filter(None, (_outlook(found, each) for each in _lists_of(report))))
    return found


def review(report: Report) -> Review:
    """The preview without its estimates, which are the slow part."""
    lists = _lists_of(report)
    found = review_report(report, partial(current_ratings, lists[0] if lists else None))
    if report.is_open and report.end and report.category:
        found.findings += _findings(found, lists)
    return found


def send_report(report: Report, by: User | None, *, ticked: bool = False) -> bool:
    """Whether this call sent it. A trusted organiser's clean report is accepted at once."""
    return send(report, by, review, ticked=ticked)


def accept_report(report: Report, by: User | None, *, member_from: date | None = None) -> bool:
    """Whether this call accepted it. New players are members from `member_from`, or today."""
    return accept(report, by, review, member_from=member_from)


def accept_clean_reports(by: User | None, reports: Iterable[Report] | None = None) -> list[Report]:
    return accept_clean(by, review, reports)


def current_ratings(rating_list: RatingList | None, keys: Collection[int]) -> dict[int, Strength]:
    edition = latest_edition(rating_list) if rating_list else None
    if edition is None:
        return {}
    rows = edition.entries.values_list("player", "rating", "last_played")
    return {key: Strength(*rest) for key, *rest in rows_where(rows, "player", keys)}


def _lists_of(report: Report) -> list[RatingList]:
    return list(RatingList.objects.filter(category=report.category_id or ""))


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


def _findings(found: Review, lists: list[RatingList]) -> Iterator[Finding]:
    if not lists:
        cause = say("No list rates this category, so no rating will change. Check the category.")
        yield Finding(Grade.WARNING, cause)
    skipped = found.left_out | found.version.kept.keys()
    new = [
        (each.day or found.end, each.line)
        for at, each in enumerate(found.event.pairings)
        if each.played and at not in skipped
    ]
    for rating_list in lists:
        openings = Edition.objects.of(rating_list).current().filter(is_opening=True)
        opening = openings.values_list("rating_date__date", flat=True).first()
        first_rated = rating_list.games_from or date.min
        if never := [line for day, line in new if day < first_rated]:
            cause = say(
                "Games from before {day}, which {list} does not rate: {count}.",
                day=first_rated,
                list=rating_list.name,
                count=len(never),
            )
            yield Finding(Grade.WARNING, cause, never[0])
        if old := [line for day, line in new if first_rated <= day < (opening or date.min)]:
            cause = say(
                "Games from before {day}, when {list} opened: {count}. "
                "They may have been rated already, so check that they are new.",
                day=opening,
                list=rating_list.name,
                count=len(old),
            )
            yield Finding(Grade.WARNING, cause, old[0])
