"""A rating date's deadline, and the date for which a game is in time."""

from datetime import date, datetime

from ratings.lists.dates import last_published_date, next_date
from ratings.lists.models import RatingList


def deadline_of(rating_list: RatingList, day: date) -> datetime | None:
    if rating_list.is_continuous:
        return None
    stored = rating_list.dates.filter(date=day).values_list("deadline", flat=True).first()
    return stored or rating_list.usual_deadline(day)


def deadline_to_show(rating_list: RatingList, day: date) -> datetime | None:
    """Return the deadline, or None if the date takes reports until it is published."""
    deadline = deadline_of(rating_list, day)
    return None if rating_list.catches_up(day, deadline) else deadline


def counts_for(rating_list: RatingList, played_on: date, received_at: datetime | None) -> date:
    """Return the rating date that a game counts for. `received_at=None` waives the deadline."""
    calendar = rating_list.calendar
    if calendar.is_continuous:
        return max(played_on, next_date(rating_list))
    day = calendar.after(max(played_on, last_published_date(rating_list) or date.min))
    if received_at is not None:
        moved = dict(rating_list.dates.filter(date__gte=day).values_list("date", "deadline"))
        while not rating_list.is_in_time(
            received_at, day, moved.get(day) or rating_list.usual_deadline(day)
        ):
            day = calendar.after(day)
    return day
