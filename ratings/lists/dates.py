"""Which rating dates are closed, and which comes next."""

from datetime import date, timedelta

from django.db.models import Case, Max, Min, Q, QuerySet, When
from django.db.models.functions import Greatest
from django.utils import timezone

from ratings.lists.models import RatingDate, RatingList
from ratings.lists.whole_events import over_before, rated_whole
from ratings.tournaments.models import Game

BEFORE_THE_RECORDS = date(1800, 1, 1)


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


def first_open_day() -> date:
    """Return the first day from which a new fact changes no published list."""
    last = closed_dates().aggregate(last=Max("date"))["last"]
    return last + timedelta(days=1) if last else BEFORE_THE_RECORDS


def rating_date_on(rating_list: RatingList, day: date) -> RatingDate:
    defaults = {"deadline": rating_list.usual_deadline(day)}
    return rating_list.dates.get_or_create(date=day, defaults=defaults)[0]
