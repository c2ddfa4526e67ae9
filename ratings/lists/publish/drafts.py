"""The next list, computed for staff to look at before it is published."""

from datetime import date, timedelta

from django.contrib.auth.models import User
from django.utils import timezone

from ratings.lists.compute.computing import Computed, compute
from ratings.lists.compute.gathering import gather_due
from ratings.lists.compute.history import History
from ratings.lists.dates import is_published, last_published_date, next_date
from ratings.lists.marks import marks_on_draft
from ratings.lists.models import Edition, RatingList
from ratings.lists.publish.editions import (
    discard_drafts,
    locked_list,
    publish_period,
    store_draft,
    unassigned_games,
)
from ratings.lists.settings.conversions import renew_conversions
from ratings.words import Refusal, say

OUTDATED = say("The records have changed since this draft. Compute it again, and check it.")


def prepare_next(rating_list: RatingList, day: date, tournament: int | None = None) -> Computed:
    """Renew any conversion, and compute the next list. Call it within `locked_list`."""
    # A continuous list may have skipped the day of a conversion.
    last = last_published_date(rating_list)
    renew_conversions(rating_list, None, since=min(day, last + timedelta(days=1)) if last else day)
    marks_on_draft(rating_list).delete()
    return compute(gather_due(History(rating_list), day, tournament))


def compute_draft(rating_list: RatingList) -> Edition:
    with locked_list(rating_list):
        return store_draft(rating_list, prepare_next(rating_list, next_date(rating_list)))


def edition_seen(rating_list: RatingList, day: date, digest: str) -> Edition:
    """Return the draft that an officer looked at, or the current edition that it has become."""
    editions = Edition.objects.of(rating_list).filter(rating_date__date=day)
    current = editions.current().first()
    if current and not is_published(rating_list, day):
        # Today's continuous list: the draft is an update of it, and may have become an edition.
        current = editions.filter(digest=digest).order_by("number").last()
        if current is None:
            raise Refusal(OUTDATED)
    if current and current.digest != digest:
        raise Refusal(
            say(
                "The list of {day} has been published since, with other figures than those of "
                "this draft.",
                day=day,
            )
        )
    seen = current or editions.filter(digest=digest).first()
    if seen is None:
        raise Refusal(OUTDATED)
    return seen


def approve_draft(draft: Edition, by: User | None) -> Edition:
    """Publish exactly what the officer saw, and only once however often it is asked."""
    rating_list, day = draft.rating_date.rating_list, draft.rating_date.date
    with locked_list(rating_list):
        draft = edition_seen(rating_list, day, draft.digest)
        if draft.published_at:
            return draft
        refuse_too_early(rating_list, day)
        if day != next_date(rating_list):
            raise Refusal(OUTDATED)
        computed = prepare_next(rating_list, day)
        if computed.digest != draft.digest:
            raise Refusal(OUTDATED)
        if current := unchanged_edition(rating_list, computed):
            discard_drafts(rating_list)
            return current
        # The digest covers only the entries. The rules or totals can change without them.
        if (draft.rules(), draft.totals) != (computed.inputs.rules, computed.totals()):
            draft = store_draft(rating_list, computed)
        return publish_period(draft, computed, by)


def unchanged_edition(rating_list: RatingList, computed: Computed) -> Edition | None:
    """Return the date's current edition, if an update with this result would add nothing to it."""
    inputs = computed.inputs
    dates = rating_list.dates.filter(date=inputs.period.date).select_related("current")
    rating_date = dates.first()
    if rating_date is None or (current := rating_date.current) is None:
        return None
    same = (current.digest, current.rules()) == (computed.digest, inputs.rules)
    return current if same and not len(unassigned_games(rating_date, computed)) else None


def refuse_too_early(rating_list: RatingList, day: date) -> None:
    """Refuse a period that cannot be published yet."""
    if rating_list.is_continuous and day > timezone.localdate():
        raise Refusal(say("A continuous list is not published ahead. Wait until {day}.", day=day))
    refuse_far_future(rating_list, day)


def refuse_far_future(rating_list: RatingList, day: date) -> None:
    """Refuse a date beyond the first one after today, since publishing cannot be undone."""
    coming = rating_list.calendar.after(timezone.localdate())
    if day > coming:
        raise Refusal(
            say(
                "{day} is too far ahead. Only the list of {coming} can be published early.",
                day=day,
                coming=coming,
            )
        )
