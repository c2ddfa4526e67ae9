"""Marks on the lists whose records have changed since they were computed.

`record_change` sets them, by the kind of record that changed. A mark dated in a published period
means that a correction may be pending, and a later one that the draft is out of date. Whatever
computes a list clears the marks that it can see *before* it reads the records, so a change that
commits meanwhile keeps its mark. Marks are only added and deleted, so no writer waits for another.
"""

from collections.abc import Iterable, Mapping
from datetime import date, timedelta
from typing import Any, NamedTuple

from django.db import transaction
from django.db.models import Min, Model, OuterRef, Q, QuerySet, Subquery
from django.dispatch import Signal

from ratings.base.models import Change, Federation
from ratings.lists.dates import closed_dates
from ratings.lists.models import (
    Adjustment,
    ChangeMark,
    Edition,
    Entry,
    LiveMark,
    RatedGame,
    RatingDate,
    RatingList,
)
from ratings.players.models import Club, Player
from ratings.tournaments.models import Game, Participant, Report, Tournament

FirstDates = Mapping[int, date]
"""By list id, the first rating date that a change may affect."""
UNPUBLISHED = date.max

lists_changed = Signal()
"""Sent once a change is committed that a continuous list or a live ranking must follow."""


class _Periods(NamedTuple):
    """A list's first and last published rating date, without an opening or an open day."""

    first: date
    last: date


def mark_change(change: Change, subject: Model, **kwargs: Any) -> None:
    """Mark the lists that read the subject. It receives the signal of `record_change`."""
    if first_dates := _lists_reading(subject):
        _mark(first_dates, change)
    if isinstance(subject, Edition):
        outdate_rankings([subject.rating_date.rating_list_id])
    elif isinstance(subject, Club):
        outdate_rankings(_all_lists(UNPUBLISHED))


def outdate_rankings(list_ids: Iterable[int]) -> None:
    """Mark these lists' live rankings, and wake whatever follows changes."""
    LiveMark.objects.bulk_create(LiveMark(rating_list_id=pk) for pk in list_ids)
    transaction.on_commit(lambda: lists_changed.send_robust(RatingList))


def mark_list(rating_list: RatingList, day: date, cause: Change | None = None) -> None:
    """Mark a list from that rating date on, after a change to its rules or settings."""
    _mark({rating_list.pk: day}, cause)


def marks_on_published() -> QuerySet[ChangeMark]:
    """Return the marks for which a correction may be pending."""
    reached = Q(pk=None)
    for pk, periods in _published_periods().items():
        reached |= Q(rating_list=pk, date__lte=periods.last)
    return ChangeMark.objects.filter(reached)


def marks_on_draft(rating_list: RatingList) -> QuerySet[ChangeMark]:
    """Return the marks that were set since the next list was last computed."""
    periods = _published_periods().get(rating_list.pk)
    return rating_list.marks.filter(date__gt=periods.last) if periods else rating_list.marks.all()


def _mark(first_dates: FirstDates, cause: Change | None) -> None:
    """Add one mark for the draft and one for the published periods: they are cleared apart."""
    published = _published_periods()
    marks: list[ChangeMark] = []
    for pk, day in first_dates.items():
        periods = published.get(pk)
        days = [periods.last + timedelta(days=1) if periods else date.min]
        if periods and day <= periods.last:
            days.append(max(day, periods.first))
        marks += (ChangeMark(rating_list_id=pk, date=each, cause=cause) for each in days)
    ChangeMark.objects.bulk_create(marks)
    outdate_rankings(first_dates)


def _published_periods() -> dict[int, _Periods]:
    periods = closed_dates().filter(rating_list=OuterRef("pk"), current__is_opening=False)
    first, last = (Subquery(periods.order_by(by).values("date")[:1]) for by in ("date", "-date"))
    spans = RatingList.objects.annotate(first=first, last=last).values_list("pk", "first", "last")
    return {pk: _Periods(first, last) for pk, first, last in spans if last}


def _lists_reading(subject: Model) -> FirstDates:
    match subject:
        case Game():
            return _lists_rating(game=subject.pk)
        case Tournament():
            return _lists_rating(game__tournament=subject.pk)
        case Participant():
            return _lists_rating(game__tournament=subject.tournament_id)
        case Report() if subject.accepted_at:
            return _lists_rating(game__tournament=subject.tournament_id)
        case Player():
            return _all_lists(UNPUBLISHED if _is_newcomer(subject) else date.min)
        case Adjustment() | RatingDate():
            return {subject.rating_list_id: subject.date}
        case RatingList():
            return {subject.pk: UNPUBLISHED}
        case Federation():
            taking = RatingList.objects.filter(fide_for_foreign=True)
            return dict.fromkeys(taking.values_list("pk", flat=True), UNPUBLISHED)
        case Edition():
            borrowers = RatingList.objects.filter(standard_list=subject.rating_date.rating_list_id)
            day_after = subject.rating_date.date + timedelta(days=1)
            return dict.fromkeys(borrowers.values_list("pk", flat=True), day_after)
    return {}


def _all_lists(day: date) -> dict[int, date]:
    return dict.fromkeys(RatingList.objects.values_list("pk", flat=True), day)


def _lists_rating(**games: int | None) -> FirstDates:
    rated = RatedGame.objects.filter(**games).values_list("rating_list")
    return _all_lists(UNPUBLISHED) | dict(rated.annotate(Min("rating_date__date")))


def _is_newcomer(player: Player) -> bool:
    """Tell whether no published list has, or should have, a row for the player.

    An unsaved player stands for many, as in an import.
    """
    if player.pk is None or player.merged_into_id:
        return False
    # Whoever has a row keeps one until they are merged, so each list's last edition tells.
    latest = closed_dates().filter(rating_list=OuterRef("pk")).order_by("-date")
    lists = RatingList.objects.annotate(
        edition=Subquery(latest.values("current")[:1]), day=Subquery(latest.values("date")[:1])
    )
    editions = {pk: day for pk, day in lists.values_list("edition", "day") if pk}
    last = max(editions.values(), default=date.min)
    return not (
        player.memberships.begun_by(last).exists()
        or Entry.objects.filter(edition__in=editions, player=player).exists()
    )
