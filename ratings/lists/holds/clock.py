"""Recovering from a clock that was ahead: what it left has a time that is still to come."""

from datetime import datetime, timedelta

from django.db import transaction
from django.db.models import Q, QuerySet
from django.utils import timezone

from ratings.base.mail import mail_staff
from ratings.lists.holds.holding import end_hold
from ratings.lists.holds.once import take_turn
from ratings.lists.models import Edition, Hold, Notice, RatingDate, RatingList
from ratings.lists.publish.editions import discard_drafts, locked_list
from ratings.tournaments.mailing import link, paragraphs
from ratings.words import Message, joined, say

CLOCKS_DIFFER = timedelta(hours=1)
"""What the clocks of two machines may differ by, without either being wrong."""
SHOWN_AFTER_ITS_DATE = timedelta(days=30)


def future() -> datetime:
    return timezone.now() + CLOCKS_DIFFER


def recover_from_clock(rating_list: RatingList) -> None:
    """Drop the holds and reminders of the future, and tell staff what was published in it."""
    limit = future()
    holds = Hold.objects.filter(
        Q(since__gt=limit) | Q(reports_since__gt=limit) | Q(told_at__gt=limit),
        rating_list=rating_list,
    )
    dates = rating_list.dates.filter(date__gt=timezone.localdate(limit)).exclude(held_because=[])
    if holds.exists() or dates.exists():
        with locked_list(rating_list):
            end_hold(rating_list)
            dates.update(held_because=[])
            discard_drafts(rating_list)
    if (notices := Notice.objects.filter(at__gt=limit)).exists():
        notices.delete()
    early = _published_in_the_future().filter(
        rating_list=rating_list, date__gt=timezone.localdate()
    )
    if untold := [each for each in early if not _was_noticed(each)]:
        _tell_staff(rating_list, untold)


def published_too_early() -> list[Message]:
    """Name the lists that a wrong clock published, until a month after the date or a correction."""
    today = timezone.localdate()
    recent = _published_in_the_future().filter(date__gte=today - SHOWN_AFTER_ITS_DATE)
    notes = []
    for each in recent.select_related("current"):
        if each.date > today or _was_noticed(each):
            notes.append(_explain(each))
        elif each.current and not each.current.is_opening:
            notes.append(_explain_time_stamp(each, each.current))
    return notes


def _published_in_the_future() -> QuerySet[RatingDate]:
    editions = Edition.objects.filter(published_at__gt=future())
    return RatingDate.objects.filter(current__in=editions).select_related("rating_list")


def _was_noticed(rating_date: RatingDate) -> bool:
    return Notice.objects.filter(key=_key(rating_date)).exists()


def _key(rating_date: RatingDate) -> str:
    return f"early:{rating_date.pk}"


@transaction.atomic
def _tell_staff(rating_list: RatingList, dates: list[RatingDate]) -> None:
    if told := [_explain(each) for each in dates if take_turn(_key(each))]:
        desk = say("Open the desk: {address}", address=link("admin:index"))
        mail_staff(say("{list} came out too early", list=rating_list), paragraphs(*told, desk))


def _explain(rating_date: RatingDate) -> Message:
    fact = say(
        "{list} of {day} came out before its date, while the server’s clock was ahead.",
        list=rating_date.rating_list,
        day=rating_date.date,
    )
    if rating_date.is_continuous:
        remedy = say("New results wait until that day, unless you restore an earlier backup.")
    else:
        remedy = say("After its deadline, add the games that it lacks under “Late games”.")
    return joined(fact, remedy)


def _explain_time_stamp(rating_date: RatingDate, edition: Edition) -> Message:
    fact = say(
        "{list} of {day} is recorded as published on {stamp}. "
        "The server’s clock was ahead then, or is behind now.",
        list=rating_date.rating_list,
        day=rating_date.date,
        stamp=timezone.localdate(edition.published_at),
    )
    if rating_date.is_continuous:
        return fact
    return joined(fact, say("If it lacks games that came in time, add them under “Late games”."))
