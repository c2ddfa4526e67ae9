"""Which editions followers are told of, and when."""

from collections.abc import Iterable
from datetime import timedelta

from django.utils import timezone

from ratings.lists.dates import next_date
from ratings.lists.in_force import edition_before, official_edition
from ratings.lists.marks import marks_on_published
from ratings.lists.models import Edition, RatingList

WAIT_FOR_OTHER_LISTS = timedelta(minutes=15)
PAST_MIDNIGHT = timedelta(minutes=15)
"""A publication that began on one day may end on the next."""


def editions_in_force() -> list[Edition]:
    return list(filter(None, map(official_edition, RatingList.objects.all())))


def settled_editions() -> list[Edition]:
    """Return the editions in force, but of a continuous list the last whose day is over."""
    today = timezone.localdate()
    settled = (
        edition_before(each.rating_date.rating_list, today)
        if each.rating_date.is_continuous and each.rating_date.date == today
        else each
        for each in editions_in_force()
    )
    return list(filter(None, settled))


def written(editions: Iterable[Edition]) -> str:
    """Write the editions as `Follow.known_editions` holds them."""
    return " ".join(map(str, sorted(each.pk for each in editions)))


def read(known_editions: str) -> list[Edition]:
    return list(Edition.objects.published().filter(pk__in=known_editions.split()))


def is_news(edition: Edition) -> bool:
    """Tell whether it is worth a mail. Opening a list and catching up on back dates are not."""
    rating_date, rating_list = edition.rating_date, edition.rating_date.rating_list
    if edition.is_opening or edition.published_at is None:
        return False
    if edition.is_correction:
        # A late opening corrects the dates that were published without any ratings.
        replaced = rating_date.editions.filter(number=edition.number - 1)
        opened_at = rating_list.opened_at
        return not (opened_at and replaced.filter(published_at__lt=opened_at).exists())
    published_on = timezone.localdate(edition.published_at - PAST_MIDNIGHT)
    is_back_date = rating_list.calendar.after(rating_date.date) <= published_on
    return not (is_back_date or rating_list.began_after(rating_date.date, rating_date.deadline))


def more_is_coming(editions: list[Edition]) -> bool:
    """Tell whether a list has just come out while another is due, or may need correcting too."""
    since = timezone.now() - WAIT_FOR_OTHER_LISTS
    fresh = [each for each in editions if (start := each.in_force_at) and start > since]
    if not fresh:
        return False
    others = [each.rating_date.rating_list for each in editions if each not in fresh]
    if any(each.is_correction for each in fresh):
        return marks_on_published().filter(rating_list__in=others).exists()
    return any(next_date(each) <= timezone.localdate() for each in others if not each.is_continuous)
