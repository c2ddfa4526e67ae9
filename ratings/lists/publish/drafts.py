"""The next list, computed for staff to look at before it is published."""

from datetime import date

from django.contrib.auth.models import User
from django.utils import timezone

from ratings.lists.compute.computing import Computed, compute
from ratings.lists.compute.gathering import gather_due
from ratings.lists.compute.history import History
from ratings.lists.dates import next_date
from ratings.lists.marks import marks_on_draft
from ratings.lists.models import Edition, RatingList
from ratings.lists.publish.editions import locked_list, publish_period, store_draft
from ratings.lists.settings.conversions import renew_conversions
from ratings.words import Refusal, say

OUTDATED = say("The records have changed since this draft. Compute it again, and check it.")


def prepare_next(rating_list: RatingList, day: date) -> Computed:
    """Renew any conversion, and compute the next list. Call it within `locked_list`."""
    renew_conversions(rating_list, None, since=day)
    marks_on_draft(rating_list).delete()
    return compute(gather_due(History(rating_list), day))


def compute_draft(rating_list: RatingList) -> Edition:
    with locked_list(rating_list):
        return store_draft(rating_list, prepare_next(rating_list, next_date(rating_list)))


def edition_seen(rating_list: RatingList, day: date, digest: str) -> Edition:
    """Return the draft that an officer looked at, or the current edition that it has become."""
    editions = Edition.objects.of(rating_list).filter(rating_date__date=day)
    current = editions.current().first()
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
        refuse_far_future(rating_list, day)
        if day != next_date(rating_list):
            raise Refusal(OUTDATED)
        computed = prepare_next(rating_list, day)
        if computed.digest != draft.digest:
            raise Refusal(OUTDATED)
        # The digest covers only the entries. The rules or totals can change without them.
        if (draft.rules(), draft.totals) != (computed.inputs.rules, computed.totals()):
            draft = store_draft(rating_list, computed)
        return publish_period(draft, computed, by)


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
