"""Changes to a list that leave its rules and its editions alone."""

from datetime import date, datetime, time

from django.contrib.auth.models import User
from django.utils import timezone

from ratings.base.changes import record_change
from ratings.base.validation import check_fields
from ratings.lists.dates import is_published, last_published_date, rating_date_on
from ratings.lists.holds.holding import end_hold
from ratings.lists.models import RatingList
from ratings.lists.publish.editions import discard_drafts, locked_list
from ratings.lists.settings.adjusting import require_period
from ratings.words import Refusal, say


def move_deadline(rating_list: RatingList, day: date, last_day: date, by: User | None) -> None:
    """Make reports for that rating date due by the end of `last_day`."""
    with locked_list(rating_list):
        if rating_list.is_continuous:
            raise Refusal(say("A continuous list takes results at any time."))
        require_period(rating_list, day)
        if is_published(rating_list, day):
            raise Refusal(say("The list of {day} is published, so its deadline stays.", day=day))
        before = rating_list.calendar.before(day)
        after = rating_list.calendar.after(max(day, timezone.localdate()))
        if not before < last_day < after:
            raise Refusal(
                say("Choose a day between {before} and {after}.", before=before, after=after)
            )
        rating_date = rating_date_on(rating_list, day)
        old = timezone.localdate(rating_date.deadline)
        if old != last_day:
            zone = timezone.get_default_timezone()
            rating_date.deadline = datetime.combine(last_day, time.max, zone)
            rating_date.save(update_fields=["deadline"])
            values = {"deadline": (str(old), str(last_day))}
            record_change(by, rating_date, say("Deadline moved."), values=values)


def set_hold_days(rating_list: RatingList, days: int, by: User | None) -> None:
    """Set for how many days reports that wait for review may hold the list."""
    with locked_list(rating_list):
        old, rating_list.hold_days = rating_list.hold_days, days
        check_fields(rating_list, "hold_days")
        if days != old:
            rating_list.save(update_fields=["hold_days"])
            record_change(by, rating_list, say("List set up."), values={"hold_days": (old, days)})


def delete_list(rating_list: RatingList, by: User | None) -> None:
    with locked_list(rating_list):
        if last_published_date(rating_list):
            raise Refusal(say("A list that has been published cannot be deleted."))
        if other := RatingList.objects.filter(standard_list=rating_list).first():
            raise Refusal(say("{list} falls back on this list. Change that first.", list=other))
        record_change(by, rating_list, say("The list {list} was deleted.", list=rating_list))
        end_hold(rating_list)
        discard_drafts(rating_list)
        rating_list.dates.all().delete()
        rating_list.adjustments.all().delete()
        rating_list.delete()
