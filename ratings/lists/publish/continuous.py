"""Publishing a continuous list, whenever it has news.

Until midnight, today's list follows the records: each change makes a further edition, computed
from the list of the date before as it was published. So a change to an earlier date stays a
pending correction, which neither comes out by itself nor keeps today's games waiting.
"""

from collections.abc import Sequence
from datetime import date
from typing import NamedTuple

from django.contrib.auth.models import User
from django.utils import timezone

from ratings.lists.compute.computing import Computed
from ratings.lists.compute.differences import compare
from ratings.lists.compute.entries import Entries
from ratings.lists.dates import last_published_date, next_date
from ratings.lists.holds.holding import end_hold, hold_for_officer
from ratings.lists.in_force import latest_edition
from ratings.lists.marks import mark_list, marks_on_draft
from ratings.lists.models import Edition, Hold, RatingList
from ratings.lists.periods import new_games
from ratings.lists.publish.drafts import prepare_next, unchanged_edition
from ratings.lists.publish.editions import discard_drafts, locked_list, publish_period, store_draft
from ratings.lists.publish.gate import reasons_to_hold
from ratings.words import Message, Refusal, say


class Update(NamedTuple):
    edition: Edition | None = None
    """The edition that was published, if there was anything new."""
    waits: Sequence[Message] = ()
    """Why the news is held back."""


def update_list(
    rating_list: RatingList, by: User | None = None, *, tournament: int | None = None
) -> Update:
    """Publish today's edition of a continuous list, unless nothing is new or the gate holds it.

    With `tournament`, only that one is searched for new games, which takes no longer as the years
    pass. The scheduled job finds any others.
    """
    with locked_list(rating_list):
        day = next_date(rating_list)
        if not rating_list.is_continuous:
            return Update()
        if not rating_list.automatic_from <= day <= timezone.localdate():
            end_hold(rating_list)
        if day > timezone.localdate():
            return Update()
        if day < rating_list.automatic_from:
            cause = say(
                "The list is automatic from {day}, so an officer publishes earlier dates.",
                day=rating_list.automatic_from,
            )
            return Update(waits=[cause])
        if causes := _still_held(rating_list, day):
            return Update(waits=causes)
        computed = prepare_next(rating_list, day, tournament)
        if not _is_news(rating_list, computed):
            _drop_waiting(rating_list)
            end_hold(rating_list)
            return Update()
        _drop_waiting(rating_list, but=day)
        draft = store_draft(rating_list, computed)
        if causes := reasons_to_hold(draft):
            return Update(waits=hold_for_officer(draft.rating_date, causes))
        return Update(publish_period(draft, computed, by))


def publish_day(rating_list: RatingList, day: date, by: User | None, reason: str) -> list[Edition]:
    """Publish a day on request, past the gate. A change of members alone is news enough."""
    with locked_list(rating_list):
        last = last_published_date(rating_list) or date.min
        if not rating_list.is_continuous or (day <= last and day != next_date(rating_list)):
            raise Refusal(say("The records have changed since you looked. Check them again."))
        computed = prepare_next(rating_list, day)
        if not (_is_news(rating_list, computed) or _shows_otherwise(rating_list, computed)):
            return []
        _drop_waiting(rating_list, but=day)
        draft = store_draft(rating_list, computed, reason.strip() if day == last else "")
        return [publish_period(draft, computed, by)]


def may_have_news(rating_list: RatingList, day: date) -> bool:
    """Tell cheaply whether `update_list` might publish or hold anything."""
    last = last_published_date(rating_list) or date.min
    since = rating_list.dates.filter(date__gte=last)
    adjustments = rating_list.adjustments.filter(withdrawn=False, date__gt=last, date__lte=day)
    # Computing a draft by hand takes the marks, so on a day that is out it stands for them.
    drafts = Edition.objects.filter(rating_date__in=since, published_at=None)
    return (
        since.exclude(held_because=[]).exists()
        or Hold.objects.filter(rating_list=rating_list).exists()
        or (last == day and (marks_on_draft(rating_list).exists() or drafts.exists()))
        or adjustments.exists()
        or new_games(rating_list, day).exists()
    )


def _is_news(rating_list: RatingList, computed: Computed) -> bool:
    """Only games or an adjustment start a day's list. Once it is out, any change updates it."""
    period = computed.inputs.period
    if rating_list.dates.filter(date=period.date, current__is_opening=False).exists():
        return unchanged_edition(rating_list, computed) is None
    return bool(len(period.games) or period.adjustments)


def _shows_otherwise(rating_list: RatingList, computed: Computed) -> bool:
    latest = latest_edition(rating_list)
    if latest is None:
        return len(computed.inputs.players) > 0
    return bool(compare(Entries.read(latest, sheets=False), computed.entries, deviations=False))


def _still_held(rating_list: RatingList, day: date) -> list[Message]:
    """Return why today's draft is held, if the records and settings are as they were then."""
    dates = rating_list.dates.filter(date=day).exclude(held_because=[])
    draft = Edition.objects.filter(rating_date__in=dates, published_at=None).first()
    if draft is None or marks_on_draft(rating_list).exists():
        return []
    return reasons_to_hold(draft)


def _drop_waiting(rating_list: RatingList, but: date | None = None) -> None:
    """Forget the draft and the holds of a day that has passed, or has no news after all."""
    discard_drafts(rating_list)
    since = rating_list.dates.filter(date__gte=last_published_date(rating_list) or date.min)
    others = since.exclude(date=but) if but else since
    others.filter(current=None).delete()
    for held in others.exclude(held_because=[]):
        others.filter(pk=held.pk).update(held_because=[])
        if held.date < timezone.localdate():
            mark_list(rating_list, held.date)  # What its update lacked is a correction by now.
