"""Which edition holds on a day, and which rating date comes next."""

from datetime import date, datetime, timedelta

from django.db.models import Max, Min
from django.utils import timezone

from ratings.lists.models import Edition, RatingDate, RatingList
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


def latest_edition(rating_list: RatingList) -> Edition | None:
    """The last one published, which may have been approved ahead of its date."""
    return Edition.objects.of(rating_list).current().last()


def official_edition(rating_list: RatingList, day: date | None = None) -> Edition | None:
    """The one in force on the day, or today."""
    editions = Edition.objects.of(rating_list).current()
    return editions.filter(rating_date__date__lte=day or timezone.localdate()).last()


def edition_on(rating_list: RatingList, day: date, number: int | None = None) -> Edition:
    editions = Edition.objects.select_related("rating_date").filter(
        rating_date__rating_list=rating_list, rating_date__date=day, published_at__isnull=False
    )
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


def next_date(rating_list: RatingList) -> date:
    """The first unpublished rating date. With no opening list, the first after the first game."""
    last = last_published_date(rating_list) or first_game_day(rating_list)
    return rating_list.calendar.after(last or timezone.localdate())


def first_game_day(rating_list: RatingList) -> date | None:
    games = Game.objects.standing().filter(
        tournament__category=rating_list.category_id, day__gte=rating_list.games_from or date.min
    )
    return games.aggregate(first=Min("day"))["first"]


def deadline_of(rating_list: RatingList, day: date) -> datetime:
    stored = rating_list.dates.filter(date=day).values_list("deadline", flat=True).first()
    return stored or rating_list.usual_deadline(day)


def counts_for(rating_list: RatingList, played_on: date, received_at: datetime | None) -> date:
    """The rating date that will rate a game. With no time of receipt, the deadline is waived."""
    calendar = rating_list.calendar
    day = calendar.after(max(played_on, last_published_date(rating_list) or date.min))
    if received_at is not None:
        moved = dict(rating_list.dates.filter(date__gte=day).values_list("date", "deadline"))
        while received_at > moved.get(day, rating_list.usual_deadline(day)):
            day = calendar.after(day)
    return day


def first_open_day() -> date:
    """The first day from which a new fact changes no published list."""
    last = RatingDate.objects.exclude(current=None).aggregate(last=Max("date"))["last"]
    return last + timedelta(days=1) if last else BEFORE_THE_RECORDS


def rating_date_on(rating_list: RatingList, day: date) -> RatingDate:
    defaults = {"deadline": rating_list.usual_deadline(day)}
    return rating_list.dates.get_or_create(date=day, defaults=defaults)[0]
