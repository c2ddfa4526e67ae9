"""The rating dates that an event's games will count for. It mirrors `periods.games_due`."""

from collections.abc import Collection
from datetime import date, datetime
from typing import NamedTuple

from ratings.lists.dates import last_published_date
from ratings.lists.models import RatingList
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
    day = max(min(each.day for each in arrivals), last_published_date(rating_list) or date.min)
    deadlines = dict(rating_list.dates.filter(date__gt=day).values_list("date", "deadline"))
    rules = {each.valid_from or date.min: each.make() for each in rating_list.rules.all()}
    waiting = set(arrivals)
    found: dict[Arrival, date] = {}
    while waiting:
        day = rating_list.calendar.after(day)
        deadline = deadlines.get(day) or rating_list.usual_deadline(day)
        in_time = {each for each in waiting if (each.received_at or deadline) <= deadline}
        whole = rules[max(first for first in rules if first <= day)].rates_whole(start, end)
        if not whole or (end < day and in_time == waiting):
            found |= {each: day for each in in_time if each.day < day}
            waiting -= found.keys()
    return found
