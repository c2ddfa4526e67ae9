"""Which edition holds on a day, and which rating date comes next."""

from datetime import date, datetime, timedelta
from operator import attrgetter

from django.db.models import Case, Max, Min, OuterRef, QuerySet, Subquery, When
from django.db.models.functions import Greatest
from django.utils import timezone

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
    return rating_list.dates.exclude(current=None).aggregate(last=Max("date"))["last"]


def is_published(rating_list: RatingList, day: date) -> bool:
    return day <= (last_published_date(rating_list) or date.min)


def opening_date(rating_list: RatingList) -> date | None:
    """Return the date of the opening list. Of several, the last one published holds."""
    return _openings().filter(rating_date__rating_list=rating_list).first()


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
    since = {"date__gte" if with_opening else "date__gt": opening_date(rating_list) or date.min}
    return list(rating_list.dates.exclude(current=None).filter(**since))


def published_periods(rating_list: RatingList) -> list[date]:
    """Return the published rating dates after the opening, oldest first."""
    return [each.date for each in published_dates(rating_list, with_opening=False)]


def editions_from_opening(rating_list: RatingList) -> list[Edition]:
    """Return the current edition of each of the `published_dates`."""
    editions = list(Edition.objects.of(rating_list).current())
    openings = [each for each in editions if each.is_opening]
    return editions[editions.index(max(openings, key=attrgetter("pk"))) :] if openings else editions


def was_ever_rated(rating_list: RatingList) -> bool:
    """Tell whether any published edition gives anyone a rating."""
    published = Edition.objects.of(rating_list).published()
    return published.filter(totals__rated__gt=0).exists() or (
        Entry.objects.filter(edition__in=published, rating__isnull=False).exists()
    )


def next_date(rating_list: RatingList) -> date:
    """Return the first unpublished rating date. With none published, the first to rate a game."""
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


def deadline_of(rating_list: RatingList, day: date) -> datetime:
    stored = rating_list.dates.filter(date=day).values_list("deadline", flat=True).first()
    return stored or rating_list.usual_deadline(day)


def counts_for(rating_list: RatingList, played_on: date, received_at: datetime | None) -> date:
    """Return the rating date that a game counts for. `received_at=None` waives the deadline."""
    calendar = rating_list.calendar
    day = calendar.after(max(played_on, last_published_date(rating_list) or date.min))
    if received_at is not None:
        moved = dict(rating_list.dates.filter(date__gte=day).values_list("date", "deadline"))
        while received_at > moved.get(day, rating_list.usual_deadline(day)):
            day = calendar.after(day)
    return day


def first_open_day() -> date:
    """Return the first day from which a new fact changes no published list."""
    last = RatingDate.objects.exclude(current=None).aggregate(last=Max("date"))["last"]
    return last + timedelta(days=1) if last else BEFORE_THE_RECORDS


def rating_date_on(rating_list: RatingList, day: date) -> RatingDate:
    defaults = {"deadline": rating_list.usual_deadline(day)}
    return rating_list.dates.get_or_create(date=day, defaults=defaults)[0]
