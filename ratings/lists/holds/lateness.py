"""Since when the scheduled job should have published a list."""

from contextlib import suppress
from datetime import date, timedelta

from django.utils import timezone

from ratings.lists.dates import next_date
from ratings.lists.deadlines import deadline_of
from ratings.lists.models import Hold, RatingList
from ratings.words import Refusal

ONE_DAY, TOO_LATE = timedelta(days=1), timedelta(days=7)


def due_from(rating_list: RatingList, day: date) -> date:
    """Return the day on which a list with fixed dates, whose next one is `day`, is first due.

    Dates that are left to an officer are due only once they keep an automatic one waiting.
    """
    if day < rating_list.automatic_from:
        day = rating_list.calendar.after(rating_list.automatic_from - ONE_DAY)
    deadline = deadline_of(rating_list, day)
    return max(day, timezone.localdate(deadline) + ONE_DAY) if deadline else day


def late_lists() -> list[RatingList]:
    """Return the lists that are a week late, whether or not the job has run."""
    late, held_since = [], dict(Hold.objects.values_list("rating_list", "since"))
    today = timezone.localdate()
    for each in RatingList.objects.all():
        with suppress(Refusal):  # Its rules cannot be loaded, which fails the job.
            if each.is_continuous:
                due = timezone.localdate(held_since.get(each.pk))
            else:
                due = due_from(each, next_date(each))
            if today - due >= TOO_LATE:
                late.append(each)
    return late
