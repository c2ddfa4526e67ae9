"""The rating dates that an event's games will count for. It mirrors `periods.games_due`."""

from collections.abc import Collection
from datetime import date, datetime
from functools import cached_property
from typing import NamedTuple

from ratings.lists.dates import is_continuous_on, last_published_date, next_date
from ratings.lists.models import RatingList
from ratings.lists.openings import published_dates
from ratings.lists.periods import was_missed
from ratings.tournaments.models.game import GameQuerySet


class Arrival(NamedTuple):
    """A game's day, and when it was first received: None if no deadline applies to it."""

    day: date
    received_at: datetime | None


def arrivals_of(rating_list: RatingList, games: GameQuerySet) -> set[Arrival]:
    rows = games.annotate(missed=was_missed(rating_list)).values_list(
        "day", "received_at", "deadline_waived", "missed"
    )
    return {
        Arrival(day, None if waived or missed else received_at)
        for day, received_at, waived, missed in rows.distinct()
    }


def rating_dates(
    rating_list: RatingList, start: date, end: date, arrivals: Collection[Arrival]
) -> dict[Arrival, date]:
    """Return the rating date of each unrated game of the event that runs from `start` to `end`."""
    if not arrivals:
        return {}
    if rating_list.is_continuous:
        return _continuous_dates(rating_list, start, end, arrivals)
    day = max(min(each.day for each in arrivals), last_published_date(rating_list) or date.min)
    deadlines = dict(rating_list.dates.filter(date__gt=day).values_list("date", "deadline"))
    rules = rating_list.rules_by_first_day()
    waiting = set(arrivals)
    found: dict[Arrival, date] = {}
    while waiting:
        day = rating_list.calendar.after(day)
        deadline = deadlines.get(day) or rating_list.usual_deadline(day)
        in_time = {
            each
            for each in waiting
            if each.received_at is None or rating_list.is_in_time(each.received_at, day, deadline)
        }
        whole = rules[max(first for first in rules if first <= day)].rates_whole(start, end)
        if not whole or (end < day and in_time == waiting):
            found |= {each: day for each in in_time if each.day < day}
            waiting -= found.keys()
    return found


def _continuous_dates(
    rating_list: RatingList, start: date, end: date, arrivals: Collection[Arrival]
) -> dict[Arrival, date]:
    coming, rules = next_date(rating_list), rating_list.rules_by_first_day()
    found = {}
    for each in arrivals:
        day = max(each.day, coming)
        whole = rules[max(first for first in rules if first <= day)].rates_whole(start, end)
        found[each] = max(day, end) if whole else day
    return found


class ReportingLimit:
    """Tells whether an event has missed too many lists ever to be rated, as in FIDE's §9.1.

    Such games still get a rating date, whose sheets show them as not counted.
    """

    def __init__(self, rating_list: RatingList) -> None:
        self.rating_list = rating_list
        rules = rating_list.rules_by_first_day()
        self._allowed = {day: each.lists_to_report_in for day, each in rules.items()}

    @property
    def exists(self) -> bool:
        """Whether any of the list's rules, past or planned, have such a limit."""
        return any(self._allowed.values())

    def is_too_late(self, end: date, day: date) -> bool:
        """Tell whether the list of `day` leaves out an event that ended on `end`."""
        allowed = self._allowed[max(first for first in self._allowed if first <= day)]
        return (
            allowed > 0
            and not is_continuous_on(self.rating_list, day)
            and self._lists_between(end, day) >= allowed
        )

    def may_be_too_late(self, end: date, day: date) -> bool:
        """Tell whether `is_too_late` can hold for any list up to `day`, to skip a full forecast."""
        strictest = min(filter(None, self._allowed.values()), default=0)
        return strictest > 0 and self._lists_between(end, day) >= strictest

    @cached_property
    def _published(self) -> list[date]:
        return [each.date for each in published_dates(self.rating_list)]

    def _lists_between(self, end: date, day: date) -> int:
        """Count the lists between two days. Unpublished ones count: they will come out first."""
        count = sum(end < each < day for each in self._published)
        coming = max([end, *self._published])
        while (coming := self.rating_list.calendar.after(coming)) < day:
            count += 1
        return count
