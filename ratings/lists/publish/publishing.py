"""Publish or correct a rating date on request, whatever the gate's findings."""

from datetime import date

from django.contrib.auth.models import User

from ratings.base.locks import consistent_read
from ratings.lists.dates import is_published, last_published_date, next_date
from ratings.lists.models import Edition, RatingList
from ratings.lists.publish.continuous import publish_day
from ratings.lists.publish.corrections import publish_corrections, recomputed
from ratings.lists.publish.drafts import prepare_next, refuse_too_early
from ratings.lists.publish.editions import locked_list, publish_period, store_draft
from ratings.lists.settings.conversions import renew_conversions
from ratings.words import Refusal, say


def publish(
    rating_list: RatingList,
    day: date,
    by: User | None = None,
    reason: str = "",
) -> list[Edition]:
    """Publish the date and any unpublished one before it, or correct it and those after it."""
    exists = rating_list.dates.filter(date=day).exclude(current=None).exists()
    if exists and is_published(rating_list, day):
        return _correct(rating_list, day, by, reason)
    rating_list.calendar.require(day)
    refuse_too_early(rating_list, day)
    last = last_published_date(rating_list)
    if last and day < last:
        raise Refusal(
            say("{list} has no list of {day}, and has gone past it.", list=rating_list, day=day)
        )
    if rating_list.is_continuous:
        return publish_day(rating_list, day, by, reason)
    editions: list[Edition] = []
    while True:
        with locked_list(rating_list):
            # Asked each time: another officer, the job or an opening list may have been quicker.
            if is_published(rating_list, day):
                return editions
            rating_list.calendar.require(day)
            computed = prepare_next(rating_list, min(next_date(rating_list), day))
            editions.append(publish_period(store_draft(rating_list, computed), computed, by))


def correct_from(rating_list: RatingList, day: date, by: User | None, reason: str) -> list[Edition]:
    """Renew the conversions, which may hold old ratings, then publish corrections from `day`."""
    with locked_list(rating_list):
        renew_conversions(rating_list, by, since=day)
        return publish_corrections(rating_list, reason, by, since=day)


def _correct(rating_list: RatingList, day: date, by: User | None, reason: str) -> list[Edition]:
    if reason.strip():
        return correct_from(rating_list, day, by, reason)
    with consistent_read():
        changed = next(recomputed(rating_list, since=day), None)
    if changed:
        raise Refusal(
            say(
                "The list of {day} is already published, and the records have changed since. "
                "Give a reason to correct it.",
                day=day,
            )
        )
    return []
