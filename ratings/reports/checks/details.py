"""Findings about a report's name, dates and category."""

from collections.abc import Iterator

from django.utils import timezone

from ratings.formats.findings import Finding, Grade
from ratings.reports.categories import possible_categories
from ratings.reports.placing import nearby_namesake
from ratings.reports.review import Review
from ratings.tournaments.models import Category, Report, Tournament
from ratings.words import say


def check(review: Review) -> Iterator[Finding]:
    yield from _missing(review.report)
    yield from _dates(review)
    if review.report.is_open:
        yield from _tournament(review)


def _missing(report: Report) -> Iterator[Finding]:
    if not report.event.pairings:
        yield Finding(Grade.ERROR, say("This report has no games. Send one with results."))
    if not report.name.strip():
        yield Finding(Grade.ERROR, say("The tournament has no name. Give one."))
    if report.end is None:
        yield Finding(Grade.ERROR, say("The tournament's last day is not known. Give it."))
    if report.category_id is None:
        valid = ", ".join(category.slug for category in possible_categories(report.event))
        cause = say("The file does not settle its category. Choose from: {valid}.", valid=valid)
        yield Finding(Grade.ERROR, cause)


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


def _tournament(review: Review) -> Iterator[Finding]:
    report, tournament = review.report, review.report.tournament
    if tournament is None:
        if namesake := nearby_namesake(report):
            cause = say(
                "This is taken for a tournament of its own, apart from “{name}” of {day}. "
                "If they are one, say so under the details.",
                name=namesake.name,
                day=namesake.end,
            )
            yield Finding(Grade.NOTE, cause)
        return
    if tournament.void_reason:
        cause = say(
            "Staff have made this tournament void, and it stays so: {reason}",
            reason=tournament.void_reason,
        )
        yield Finding(Grade.WARNING, cause)
    if report.category:
        yield from _other_category(review, tournament, report.category)


def _other_category(review: Review, tournament: Tournament, new: Category) -> Iterator[Finding]:
    """Refuse a change of category, unless the report gives all the games and none is rated."""
    ledger = review.ledger
    ahead = [each.report for each in review.earlier if not each.report.is_returned]
    expected = (ahead and ahead[-1].category) or tournament.category
    old = tournament.category if new == expected else expected
    if new == old:
        return
    games = {key for key, game in ledger.recorded.items() if not game.dropped} | {*ledger.present()}
    others = new != expected and games - review.version.touched
    is_fixed = new != tournament.category and any(
        game.rated_on for game in ledger.recorded.values()
    )
    if others or is_fixed or any(ledger.is_overtaken(key, review.report) for key in games):
        cause = say(
            "This tournament's games are {category} games. Choose that category.", category=old
        )
        yield Finding(Grade.ERROR, cause)
    elif games or tournament.announced:
        cause = say(
            "This moves the tournament from {old} to {new}. Check that.", old=old.name, new=new.name
        )
        yield Finding(Grade.WARNING, cause)
