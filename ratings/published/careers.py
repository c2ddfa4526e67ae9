"""What a player's page says of all their years on a list: milestones, and the chart's figures."""

from collections.abc import Sequence
from datetime import date
from math import ceil
from typing import NamedTuple

from ratings.published.histories import HistoryEntry

SPANS = (1, 5, 10)
"""The numbers of years to which a reader can limit the chart."""
DAYS_IN_A_YEAR = 365.25


class Milestones(NamedTuple):
    first: HistoryEntry
    highest: int | None
    highest_on: date | None
    """The first list with that rating. None if it was imported, and no list here shows it."""


def milestones(history: Sequence[HistoryEntry]) -> Milestones | None:
    """Return the first list and the highest rating in these entries, given oldest first."""
    first = next((each for each in history if each.position or each.rating), None)
    if first is None:
        return None
    best = max(history, key=lambda each: each.rating or 0)
    peak = history[-1].peak_rating or 0
    if peak > (best.rating or 0):
        return Milestones(first, peak, None)
    return Milestones(first, best.rating, best.day if best.rating else None)


def spans_for(history: Sequence[HistoryEntry]) -> list[int]:
    """Return the spans that leave out some of the ratings."""
    rated = [each.day for each in history if each.rating]
    return [years for years in SPANS if rated and rated[0] < _years_before(rated[-1], years)]


def ratings_by_day(
    history: Sequence[HistoryEntry], span: int | None
) -> list[tuple[date, int | None]]:
    """Return the ratings of the last `span` rated years or of all, with None for an absence."""
    last = max((each.day for each in history if each.rating), default=None)
    first = _years_before(last, span) if last and span else date.min
    ratings: list[tuple[date, int | None]] = []
    for each in history:
        if each.day >= first:
            ratings += [(each.day, each.rating), *([(each.until, None)] if each.until else [])]
    return ratings


def _years_before(day: date, years: int) -> date:
    return date.fromordinal(max(day.toordinal() - ceil(years * DAYS_IN_A_YEAR), 1))
