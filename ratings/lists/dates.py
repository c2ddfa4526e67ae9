"""Which edition holds on a day, and which rating date comes next."""

from datetime import date, datetime, timedelta

from django.db.models import Case, Max, Min, OuterRef, Q, QuerySet, Subquery, When
from django.db.models.functions import Greatest
from django.utils import timezone

from ratings.base.remembering import remembered
from ratings.lists.models import Edition, Entry, RatingDate, RatingList
from ratings.lists.whole_events import over_before, rated_whole
from ratings.tournaments.models import Game
from ratings.words import Message, Refusal, say

BEFORE_THE_RECORDS = date(1800, 1, 1)


def list_named(slug: str) -> RatingList:
    rating_list = RatingList.objects.filter(slug=slug).first()
    if rating_list is None:
        valid = ", ".join(RatingList.objects.values_list("slug", flat=True))
        raise Refusal(
            say("There is no list “{slug}”. Choose from: {valid}.", slug=slug, valid=valid)
        )
    return rating_list


def standard_lists_first() -> list[RatingList]:
    """Return all lists, each after the standard list whose ratings it reads."""
    return sorted(RatingList.objects.all(), key=lambda each: each.standard_list_id is not None)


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
    editions = Edition.objects.of(rating_list).published().filter(rating_date__date=day)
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


def _not_published(rating_list: RatingList, day: date) -> Message:
    latest = latest_edition(rating_list)
    if latest is None:
        return say("{list} has not been published yet.", list=rating_list.name)
    return say(
        "{list} has no published list of {day}. The latest is of {latest}.",
        list=rating_list.name,
        day=day,
        latest=latest.rating_date.date,
    )


def last_published_date(rating_list: RatingList) -> date | None:
    return rating_list.dates.exclude(current=None).values_list("date", flat=True).last()


def is_published(rating_list: RatingList, day: date) -> bool:
    """Tell whether only a correction can change that date. Today's continuous list is not so."""
    if day > (last_published_date(rating_list) or date.min):
        return False
    return not (rating_list.is_continuous and day == next_date(rating_list))


def closed_dates() -> QuerySet[RatingDate]:
    """Return all lists' published dates, but for a continuous list's today, which takes updates."""
    takes_updates = Q(
        deadline=None,
        date__gte=timezone.localdate(),
        rating_list__frequency=RatingList.Frequency.CONTINUOUS,
    )
    return RatingDate.objects.exclude(current=None).exclude(takes_updates)


def is_continuous_on(rating_list: RatingList, day: date) -> bool:
    """Tell whether a date rates its own day's games. A published one keeps its calendar's way."""
    stored = rating_list.dates.exclude(current=None).filter(date=day)
    found = stored.values_list("deadline", "current__is_opening").first()
    if found is None:
        return rating_list.is_continuous
    deadline, is_opening = found
    return deadline is None or (is_opening and rating_list.is_continuous)


def cutoff_of(rating_list: RatingList, day: date) -> date:
    """Return the first day whose games are too new for a rating date."""
    return day + timedelta(days=1) if is_continuous_on(rating_list, day) else day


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


def was_ever_rated(rating_list: RatingList) -> bool:
    """Tell whether any published edition gives anyone a rating."""
    published = Edition.objects.of(rating_list).published()
    return published.filter(totals__rated__gt=0).exists() or (
        Entry.objects.filter(edition__in=published, rating__isnull=False).exists()
    )


def next_date(rating_list: RatingList) -> date:
    """Return the first unpublished rating date. With none published, the first to rate a game."""
    if rating_list.is_continuous:
        return _next_continuous_date(rating_list)
    if last := last_published_date(rating_list):
        return rating_list.calendar.after(last)
    games = Game.objects.valid().filter(
        tournament__category=rating_list.category_id,
        tournament__rated_elsewhere=False,
        day__gte=rating_list.games_from or date.min,
    )
    first = games.aggregate(first=Min("day"))["first"]
    day = rating_list.calendar.after(first or timezone.localdate())
    if first is None or games.filter(over_before(rules := rating_list.rules_on(day), day)).exists():
        return day
    ended = When(rated_whole(rules), then=Greatest("day", "tournament__end"))
    over = games.aggregate(first=Min(Case(ended, default="day")))["first"]
    return rating_list.calendar.after(over)


def _next_continuous_date(rating_list: RatingList) -> date:
    """Return today, even if it is published, unless an earlier calendar's list is in the way."""
    today, last = timezone.localdate(), last_published_date(rating_list)
    if last is None or last < today:
        return today
    return last if is_continuous_on(rating_list, last) else last + timedelta(days=1)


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


def first_open_day() -> date:
    """Return the first day from which a new fact changes no published list."""
    last = closed_dates().aggregate(last=Max("date"))["last"]
    return last + timedelta(days=1) if last else BEFORE_THE_RECORDS


def rating_date_on(rating_list: RatingList, day: date) -> RatingDate:
    defaults = {"deadline": rating_list.usual_deadline(day)}
    return rating_list.dates.get_or_create(date=day, defaults=defaults)[0]
