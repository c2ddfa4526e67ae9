"""Move a list's unpublished dates and planned rules to its new calendar."""

from datetime import date

from django.contrib.auth.models import User
from django.utils import timezone

from ratings.base.changes import record_change
from ratings.lists.dates import last_published_date, next_date
from ratings.lists.marks import mark_list
from ratings.lists.models import RatingList
from ratings.lists.publish.editions import discard_drafts, locked_list
from ratings.lists.settings.conversions import conversion_on, withdraw_conversion
from ratings.words import Message, say


def follow_calendar(old: RatingList, new: RatingList, by: User | None) -> list[Message]:
    """Move unpublished dates to a new calendar and deadline. Return what the officer should know.

    A deadline that an officer moved stays.
    """
    with locked_list(new):
        if (old.calendar, old.category_id) != (new.calendar, new.category_id):
            discard_drafts(new)
            mark_list(new, date.min)
        for rating_date in new.dates.filter(current=None):
            if rating_date.date not in new.calendar or old.is_continuous != new.is_continuous:
                rating_date.delete()
            elif rating_date.deadline == old.usual_deadline(rating_date.date):
                rating_date.deadline = new.usual_deadline(rating_date.date)
                rating_date.save(update_fields=["deadline"])
        if old.calendar == new.calendar:
            return []
        return _move_planned_rules(new, by) + _leave_past_dates_to_an_officer(new)


def _move_planned_rules(rating_list: RatingList, by: User | None) -> list[Message]:
    """Move each change to the first date that it governs. Of two for a date, the later holds."""
    planned = rating_list.rules.filter(valid_from__gt=last_published_date(rating_list) or date.min)
    notes = []
    for rules in planned.order_by("-valid_from"):
        old = rules.valid_from
        if old is None or old in rating_list.calendar:
            continue
        day = rating_list.calendar.after(old)
        if planned.filter(valid_from=day).exists():
            rules.delete()
            note = say(
                "The change of rules for {old} gives way to that for {day}.", old=old, day=day
            )
        else:
            planned.filter(pk=rules.pk).update(valid_from=day)
            note = say("The change of rules for {old} now applies from {day}.", old=old, day=day)
        record_change(by, rating_list, note)
        notes.append(note)
        _move_conversion(rating_list, old, day, by)
    return notes


def _move_conversion(rating_list: RatingList, old: date, day: date, by: User | None) -> None:
    if conversion_on(rating_list, day):
        withdraw_conversion(rating_list, old, by)
    elif conversion := conversion_on(rating_list, old):
        conversion.date = day
        conversion.save(update_fields=["date"])
        # The officer's own too, since they decide whom the conversion leaves alone.
        rating_list.adjustments.filter(date=old).update(date=day)


def _leave_past_dates_to_an_officer(rating_list: RatingList) -> list[Message]:
    """Stop `run_due` from publishing the past dates that a new calendar adds."""
    day, today = next_date(rating_list), timezone.localdate()
    if rating_list.is_continuous and day > today:
        last = last_published_date(rating_list)
        return [
            say(
                "The list of {last} stays as it is. New results count from {day}.",
                last=last,
                day=day,
            )
        ]
    if day >= today:
        return []
    if rating_list.automatic_from < today:
        rating_list.automatic_from = today
        rating_list.save(update_fields=["automatic_from"])
    return [
        say(
            "Under this calendar the next list is that of {day}, which has passed. "
            "It waits until you publish it.",
            day=day,
        )
    ]
