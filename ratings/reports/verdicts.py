"""Caches in `Report.is_clean` whether a waiting report is clean, for pages that list many."""

from typing import Any

from django.db import transaction
from django.db.models import Model, Q

from ratings.reports.review import Review
from ratings.reports.reviewing import review_report
from ratings.tournaments.models import Report, Tournament

MOST_REPORTS, MOST_GAMES = 30, 3000
"""What one page reviews. The others read "to be checked" until a later page gets to them."""


def store_verdict(review: Review) -> None:
    report = review.report
    report.is_clean, report.doubt_count = review.is_clean, len(review.doubts)
    waiting = Report.objects.filter(pk=report.pk, state=Report.State.WAITING)
    waiting.update(is_clean=report.is_clean, doubt_count=report.doubt_count)


def forget_verdicts(which: Q) -> None:
    known = Report.objects.filter(which, state=Report.State.WAITING).exclude(is_clean=None)
    known.update(is_clean=None)


def forget_verdicts_on_change(subject: Model, **kwargs: Any) -> None:
    """Forget all verdicts when anything but a report changes. Receives `change_recorded`."""
    if not isinstance(subject, Report):
        # After the commit, so that a long publication locks no report's row.
        transaction.on_commit(_forget_all, robust=True)


@transaction.atomic
def _forget_all() -> None:
    # Waiting for a row that an acceptance holds could end in a deadlock.
    free = Report.objects.filter(state=Report.State.WAITING).select_for_update(skip_locked=True)
    forget_verdicts(Q(pk__in=list(free.values_list("pk", flat=True))))


def renew_verdicts() -> None:
    """Review the waiting reports whose verdict may be out of date, as far as a page has time."""
    unknown = Report.objects.filter(state=Report.State.WAITING, is_clean=None)
    games = 0
    for report in unknown.order_by("game_count", "pk")[:MOST_REPORTS]:
        games += report.game_count
        if games > MOST_GAMES:
            return
        review = review_report(report)
        store_verdict(review)
        games += len(review.ledger.expected)


def forget_verdicts_around(tournament: Tournament) -> None:
    """Forget the verdicts of the reports that may hold copies of the tournament's games."""
    forget_verdicts(Q(tournament__start__lte=tournament.end, tournament__end__gte=tournament.start))
