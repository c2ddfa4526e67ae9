"""Findings about a report's name, dates and category."""

from collections.abc import Iterator

from django.utils import timezone

from ratings.formats.findings import Finding, Grade
from ratings.reports.review import Review
from ratings.tournaments.models import Category, Game, Report
from ratings.words import say


def check(review: Review) -> Iterator[Finding]:
    yield from _missing(review.report)
    yield from _dates(review)
    if review.report.is_open:
        yield from _tournament(review.report)


def _missing(report: Report) -> Iterator[Finding]:
    if not report.event.pairings:
        yield Finding(Grade.ERROR, say("This report has no games. Send one with results."))
    if not report.name.strip():
        yield Finding(Grade.ERROR, say("The tournament has no name. Give one."))
    if report.end is None:
        yield Finding(Grade.ERROR, say("The tournament's last day is not known. Give it."))
    if report.category_id is None:
        valid = ", ".join(Category.objects.values_list("slug", flat=True))
        yield Finding(Grade.ERROR, say("Choose a category from: {valid}.", valid=valid))


def _dates(review: Review) -> Iterator[Finding]:
    report = review.report
    if report.end is None:
        return
    first = report.start or review.start
    outside = [p for p in review.event.pairings if p.day and not first <= p.day <= report.end]
    if outside:
        cause = say(
            "Games dated outside the tournament's days: {count}. Check the dates. As they are, "
            "the tournament runs from {start} to {end}.",
            count=len(outside),
            start=review.start,
            end=review.end,
        )
        yield Finding(Grade.WARNING, cause, outside[0].line)
    today = timezone.localdate()
    if ahead := [p for p in review.event.pairings if (p.day or review.end) > today]:
        cause = say("Games dated in the future: {count}. Check the dates.", count=len(ahead))
        yield Finding(Grade.WARNING, cause, ahead[0].line)


def _tournament(report: Report) -> Iterator[Finding]:
    tournament = report.tournament
    if tournament is None:
        return
    if tournament.void_reason:
        cause = say(
            "Staff have made this tournament void, and it stays so: {reason}",
            reason=tournament.void_reason,
        )
        yield Finding(Grade.WARNING, cause)
    games = Game.objects.filter(tournament=tournament)
    fixed = games.filter(dropped=False) if report.partial else games.filter(ratings__isnull=False)
    if report.category_id not in (None, tournament.category_id) and fixed.exists():
        cause = say(
            "This tournament's games are {category} games. Choose that category.",
            category=tournament.category.name,
        )
        yield Finding(Grade.ERROR, cause)
