"""Reminding staff of what waits, a week before a rating date and at its deadline."""

from collections import defaultdict
from contextlib import suppress
from datetime import date, timedelta

from django.db import transaction
from django.utils import timezone

from ratings.base.locks import try_lock
from ratings.base.mail import mail_staff
from ratings.lists.dates import next_date
from ratings.lists.deadlines import deadline_of, deadline_to_show
from ratings.lists.holds.moving_on import reminder_topic
from ratings.lists.holds.once import take_turn
from ratings.lists.holds.waiting_reports import waiting_reports
from ratings.lists.models import Notice, RatingList
from ratings.tournaments.announcing import overdue_tournaments
from ratings.tournaments.mailing import bullets, link, paragraphs
from ratings.tournaments.models import Dispute
from ratings.words import Message, Refusal, say

ONE_DAY, A_WEEK = timedelta(days=1), timedelta(days=7)


def remind_staff() -> None:
    """Send one mail for all the lists of a rating date. A turn passes if nothing waits."""
    with try_lock("remind-staff") as taken:
        for day, turns in (_turns_by_date() if taken else {}).items():
            parts = {rating_list: _what_waits(rating_list, day) for rating_list in turns}
            with transaction.atomic():
                text = [
                    part
                    for rating_list, keys in turns.items()
                    if sum(map(take_turn, keys))
                    for part in parts[rating_list]
                ]
                if text:
                    _mail(day, text)


def _turns_by_date() -> dict[date, dict[RatingList, list[str]]]:
    turns: dict[date, dict[RatingList, list[str]]] = defaultdict(dict)
    for rating_list in RatingList.objects.all():
        with suppress(Refusal):  # Its rules cannot be loaded, which fails the job.
            day = next_date(rating_list)
            keys = _turns_come(rating_list, day)
            if keys and Notice.objects.filter(key__in=keys).count() < len(keys):
                turns[day][rating_list] = keys
    return turns


def _turns_come(rating_list: RatingList, day: date) -> list[str]:
    """Return the keys of the reminders whose day has come. There are none once the list is due."""
    deadline, today = deadline_of(rating_list, day), timezone.localdate()
    if deadline is None:
        return []
    last_day = timezone.localdate(deadline)
    eve = max(day - ONE_DAY, last_day)
    if today > eve:
        return []
    # If the list is due the moment that its deadline passes, a reminder then would be no use.
    days = {f"deadline:{rating_list.pk}:{last_day}": min(last_day + ONE_DAY, eve)}
    if rating_list.frequency != RatingList.Frequency.WEEKLY:
        days[f"week:{rating_list.pk}:{day}"] = day - A_WEEK
    return [key for key, first in days.items() if first <= today]


def _what_waits(rating_list: RatingList, day: date) -> list[Message]:
    overdue = overdue_tournaments().filter(
        category=rating_list.category_id, end__gte=rating_list.calendar.before(day), end__lt=day
    )
    disputes = Dispute.objects.filter(
        answered_at=None, game__tournament__category=rating_list.category_id
    )
    text = []
    if reports := waiting_reports(rating_list, day):
        text += [say("Reports that wait for review:"), bullets([each.line for each in reports])]
    if missing := [
        say("“{name}”, which ended on {day}.", name=each.name, day=each.end)
        for each in overdue.order_by("end", "pk")
    ]:
        text += [say("Announced tournaments without a report:"), bullets(missing)]
    if count := disputes.count():
        text.append(say("Disputes without an answer: {count}.", count=count))
    return [_heading(rating_list, day), *text] if text else []


def _heading(rating_list: RatingList, day: date) -> Message:
    names = {"list": rating_list, "day": day}
    if (deadline := deadline_to_show(rating_list, day)) is None:
        return say("{list} of {day} takes reports until it is published.", **names)
    last = timezone.localdate(deadline)
    if deadline < timezone.now():
        return say("{list} of {day} took reports until {last}.", last=last, **names)
    return say("{list} of {day} takes reports until {last}.", last=last, **names)


def _mail(day: date, text: list[Message]) -> None:
    desk = say("Open the desk: {address}", address=link("admin:index"))
    subject = say("Still to do for the list of {day}", day=day)
    mail_staff(subject, paragraphs(*text, desk), topic=reminder_topic(day))
