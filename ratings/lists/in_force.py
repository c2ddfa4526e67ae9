"""Which published edition holds on a day."""

from datetime import date, timedelta
from functools import lru_cache

from django.db.models import QuerySet
from django.utils import timezone

from ratings.lists.models import Edition, Entry, RatingList
from ratings.words import Message, Refusal, say


def latest_edition(rating_list: RatingList) -> Edition | None:
    """Return the last published edition, which may have been approved ahead of its date."""
    return Edition.objects.of(rating_list).current().last()


def official_edition(rating_list: RatingList, day: date | None = None) -> Edition | None:
    """Return the edition in force on the day, or today."""
    editions = Edition.objects.of(rating_list).current()
    return editions.filter(rating_date__date__lte=day or timezone.localdate()).last()


def edition_before(rating_list: RatingList, day: date) -> Edition | None:
    return official_edition(rating_list, day - timedelta(days=1))


def edition_on(rating_list: RatingList, day: date, number: int | None = None) -> Edition:
    editions = _editions_on(rating_list.pk, day).all()
    if not editions:
        raise Refusal(_not_published(rating_list, day))
    by_number = {edition.number: edition for edition in editions}
    if number is not None and number not in by_number:
        raise Refusal(
            say(
                "The list of {day} has no edition {number}. Its last is edition {last}.",
                day=day,
                number=number,
                last=max(by_number),
            )
        )
    edition = by_number[number or max(by_number)]
    edition.rating_date.rating_list = rating_list
    return edition


@lru_cache(maxsize=64)
def _editions_on(list_id: int, day: date) -> QuerySet[Edition]:
    """Build the query only once, since every page of a list asks it. Never evaluate it itself."""
    editions = Edition.objects.filter(published_at__isnull=False).select_related("rating_date")
    return editions.filter(rating_date__rating_list=list_id, rating_date__date=day)


def _not_published(rating_list: RatingList, day: date) -> Message:
    latest = latest_edition(rating_list)
    if latest is None:
        return say("{list} has not been published yet.", list=rating_list)
    return say(
        "{list} has no published list of {day}. The latest is of {latest}.",
        list=rating_list,
        day=day,
        latest=latest.rating_date.date,
    )


def was_ever_rated(rating_list: RatingList) -> bool:
    """Tell whether any published edition gives anyone a rating."""
    published = Edition.objects.of(rating_list).published()
    return published.filter(totals__rated__gt=0).exists() or (
        Entry.objects.filter(edition__in=published, rating__isnull=False).exists()
    )
