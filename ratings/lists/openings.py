"""Where a list begins, and the dates that it has published since."""

from datetime import date

from django.db.models import OuterRef, QuerySet, Subquery

from ratings.base.remembering import remembered
from ratings.lists.models import Edition, RatingDate, RatingList


def opening_edition(rating_list: RatingList) -> Edition | None:
    """Return the opening list. On a continuous list, its own day's games may have updated it."""
    opening = _opening(rating_list)
    return Edition.objects.published().filter(pk=opening[0]).first() if opening else None


def opening_date(rating_list: RatingList) -> date | None:
    """Return the date of the opening list. Of several, the last one published holds."""
    opening = _opening(rating_list)
    return opening[1] if opening else None


@remembered
def _opening(rating_list: RatingList) -> tuple[int, date] | None:
    """Return the id and the date of the opening edition."""
    # Filtered here, as there are few. In the query, SQLite would go through all the list's dates.
    openings = (
        _openings().order_by().values_list("rating_date__rating_list", "pk", "rating_date__date")
    )
    return max(((pk, day) for owner, pk, day in openings if owner == rating_list.pk), default=None)


def _openings() -> QuerySet[Edition, date]:
    openings = Edition.objects.filter(is_opening=True, published_at__isnull=False)
    return openings.order_by("-pk").values_list("rating_date__date", flat=True)


def first_day_rated(rating_list: RatingList) -> date:
    """Return the day from which the list rates games: the one in its settings, or its opening."""
    return rating_list.games_from or opening_date(rating_list) or date.min


def first_days_rated() -> dict[RatingList, date]:
    """Return `first_day_rated` for every list, in one query."""
    opening = Subquery(_openings().filter(rating_date__rating_list=OuterRef("pk"))[:1])
    lists = RatingList.objects.annotate(opening=opening)
    return {each: each.games_from or each.opening or date.min for each in lists}


def published_dates(rating_list: RatingList, *, with_opening: bool = True) -> list[RatingDate]:
    """Return the published rating dates from the opening on, oldest first.

    A list that was opened late may have earlier ones. Nobody is rated on those, and nothing
    follows from them.
    """
    opening = opening_date(rating_list) or date.min
    dates = rating_list.dates.exclude(current=None).filter(date__gte=opening)
    return list(dates if with_opening else dates.exclude(date=opening, current__is_opening=True))


def published_periods(rating_list: RatingList) -> list[date]:
    """Return the published rating dates after the opening, oldest first."""
    return [each.date for each in published_dates(rating_list, with_opening=False)]


def editions_from_opening(rating_list: RatingList) -> list[Edition]:
    """Return the opening list, and the current edition of each published period."""
    editions, opening = Edition.objects.of(rating_list).current(), opening_edition(rating_list)
    if opening is None:
        return list(editions)
    later = editions.filter(rating_date__date__gte=opening.rating_date.date)
    return [opening, *later.exclude(pk=opening.pk)]
