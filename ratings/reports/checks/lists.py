"""Findings about the lists that would rate a report."""

from collections.abc import Iterator
from dataclasses import replace

from django.utils import timezone

from ratings.formats.findings import Finding, Grade
from ratings.lists.deadlines import counts_for
from ratings.lists.forecast import ReportingLimit
from ratings.lists.models import RatingList
from ratings.lists.openings import first_day_rated
from ratings.lists.periods import games_of, has_period, was_missed
from ratings.reports.forecasting import forecast_pairings, span_of
from ratings.reports.review import Review
from ratings.words import say


def check(found: Review, lists: list[RatingList]) -> Iterator[Finding]:
    if not lists:
        cause = say("No list rates this category, so no rating will change. Check the category.")
        yield Finding(Grade.WARNING, cause)
    for rating_list in lists:
        yield from _before_opening(found, rating_list)
        yield from _expired(found, rating_list)


def _before_opening(found: Review, rating_list: RatingList) -> Iterator[Finding]:
    """Warn of new games that are older than the list. Those on record already get a note."""
    first_day, kept = first_day_rated(rating_list), found.version.known
    if found.start >= first_day:
        return
    known = games_of(rating_list).filter(tournament=found.report.tournament_id or 0)
    counting = known.filter(has_period(rating_list) | was_missed(rating_list))
    counted = set(counting.values_list("pk", flat=True))
    early = {
        at: each
        for at, each in enumerate(found.event.pairings)
        if each.played
        and (each.day or found.end) < first_day
        and at not in found.left_out
        and kept.get(at) not in counted
    }
    if early:
        cause = say(
            "Games from before {day}, which {list} does not rate: {count}. They stay on record. "
            "If its opening ratings lack them, the rating officer can have them rated.",
            day=first_day,
            list=rating_list,
            count=replace(found.event, pairings=list(early.values())).game_count,
        )
        seen = known.filter(day__lt=first_day).values_list("pk", flat=True)
        is_news = not {kept.get(at) for at in early} <= set(seen)
        yield Finding(Grade.WARNING if is_news else Grade.NOTE, cause, early[min(early)].line)


def _expired(found: Review, rating_list: RatingList) -> Iterator[Finding]:
    """Warn of new games that the list that they would count for leaves out as too late."""
    limit, (_, end) = ReportingLimit(rating_list), span_of(found)
    if not (limit.exists and found.effect_counts.added):
        return
    if not limit.may_be_too_late(end, counts_for(rating_list, end, timezone.now())):
        return
    dates = forecast_pairings(found, rating_list)
    recorded = {pk for pk, game in found.ledger.recorded.items() if not game.dropped}
    days = {day for at, day in dates.items() if found.version.known.get(at) not in recorded}
    if any(limit.is_too_late(end, day) for day in days):
        cause = say(
            "This event ended so long ago that the rules of {list} no longer rate it. "
            "The rating officer can still have it rated in its own period.",
            list=rating_list,
        )
        yield Finding(Grade.WARNING, cause)
