"""The reports that met a rating date's deadline, and still wait for review."""

from collections.abc import Iterable
from datetime import date, datetime
from typing import NamedTuple

from django.utils import timezone

from ratings.base.jobs import UNFINISHED
from ratings.base.models import Job
from ratings.formats.event import Pairing
from ratings.lists.deadlines import deadline_of
from ratings.lists.forecast import Arrival, ReportingLimit, arrivals_of, rating_dates
from ratings.lists.models import RatingList
from ratings.lists.openings import first_day_rated
from ratings.lists.periods import games_due, has_period, unrated_games
from ratings.tournaments.models import Report, Tournament
from ratings.words import Message, say

ACCEPT_TASK, ACCEPT_CLEAN_TASK = "reports.accept", "reports.accept_clean"


class WaitingReport(NamedTuple):
    report: Report
    games: int
    """Its new games of the period. With none, it changes games that the period has."""
    end: date
    """Its tournament's last day, once it is accepted."""

    @property
    def line(self) -> Message:
        if not self.games:
            return say("“{name}”: changes to accepted games.", name=self.report.name)
        return say("“{name}”. Games: {count}.", name=self.report.name, count=self.games)


def waiting_reports(rating_list: RatingList, day: date) -> list[WaitingReport]:
    """Return the reports whose acceptance would change the games of the list's next date.

    A new version counts if its games first came in time. A continuous list has none: nothing
    misses it.
    """
    if rating_list.is_continuous:
        return []
    reports = Report.objects.filter(
        state=Report.State.WAITING, category=rating_list.category_id, tournament__void_reason=""
    )
    found = []
    for report in reports.select_related("tournament", "sender").order_by("received_at", "pk"):
        if report.tournament and (waiting := _bearing(report, report.tournament, rating_list, day)):
            found.append(waiting)
        report.forget_event()
    return found


def are_being_accepted(reports: set[int]) -> bool:
    """Tell whether a job that staff have started may still accept any of those reports."""
    jobs = Job.objects.filter(state__in=UNFINISHED, task__in=[ACCEPT_TASK, ACCEPT_CLEAN_TASK])
    return bool(reports) and any(
        job.task == ACCEPT_CLEAN_TASK or job.arguments["report"] in reports for job in jobs
    )


def _bearing(
    report: Report, tournament: Tournament, rating_list: RatingList, day: date
) -> WaitingReport | None:
    start, last_day = report.span()
    end, others = last_day, set[Arrival]()
    if report.partial:
        start, end = min(start, tournament.start), max(end, tournament.end)
        others = arrivals_of(rating_list, unrated_games(rating_list).filter(tournament=tournament))
    if start >= day or ReportingLimit(rating_list).is_too_late(end, day):
        return None
    first_day = first_day_rated(rating_list)
    new = [
        (pairing, Arrival(pairing.day or last_day, received_at))
        for pairing, received_at in _new_games(report, tournament, rating_list)
        if pairing.played and (pairing.day or last_day) >= first_day
    ]
    dates = rating_dates(rating_list, start, end, others | {arrival for _, arrival in new})
    tables = [pairing.table for pairing, arrival in new if dates[arrival] == day]
    if tables or _changes_games_due(report, tournament, rating_list, day):
        return WaitingReport(report, tables.count(0) + len(set(tables) - {0}), end)
    return None


def _new_games(
    report: Report, tournament: Tournament, rating_list: RatingList
) -> Iterable[tuple[Pairing, datetime]]:
    """Yield the pairings that are not on record, each with the time that it first came."""
    own, pairings = report.received_at or timezone.now(), report.event.pairings
    if report.game_ids is None:  # Sent under release 1.0.0, and not compared since.
        return [(pairing, own) for pairing in pairings]
    games = tournament.games.filter(dropped=False) | tournament.games.filter(
        has_period(rating_list)
    )
    skipped = {None, *games.values_list("pk", flat=True)}
    earlier = tournament.reports.filter(received_at__lt=own).exclude(state=Report.State.WITHDRAWN)
    first_came = {
        key: received_at or own
        for received_at, keys in earlier.order_by("-received_at").values_list(
            "received_at", "game_ids"
        )
        for key in keys or ()
    }
    return [
        (pairing, first_came.get(key, own))
        for pairing, key in zip(pairings, report.game_ids, strict=False)
        if key not in skipped
    ]


def _changes_games_due(
    report: Report, tournament: Tournament, rating_list: RatingList, day: date
) -> bool:
    received_at = report.received_at or timezone.now()
    if not rating_list.is_in_time(received_at, day, deadline_of(rating_list, day)):
        return False
    due = games_due(rating_list, day, tournament=tournament.pk).values_list("pk", flat=True)
    return not report.games_touched.isdisjoint(due)
