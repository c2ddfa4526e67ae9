"""Holding a list that is due, telling staff until it is out, and ending the hold.

Call all of these while the list is locked.
"""

from collections.abc import Sequence
from datetime import date, timedelta

from django.utils import timezone

from ratings.base.changes import record_change
from ratings.base.mail import cancel_mail, mail_staff
from ratings.lists.holds.waiting_reports import WaitingReport
from ratings.lists.models import Hold, RatingDate, RatingList
from ratings.tournaments.mailing import bullets, link, paragraphs
from ratings.words import Message, joined, say

MAIL_AGAIN_AFTER = timedelta(days=3)


def hold_of(rating_list: RatingList, day: date) -> Hold | None:
    hold = Hold.objects.filter(rating_list=rating_list, date=day).first()
    if hold:
        hold.rating_list = rating_list
    return hold


def hold_for_officer(
    rating_date: RatingDate, causes: list[Message], reports: Sequence[WaitingReport] = ()
) -> list[Message]:
    """Hold a date for the gate's causes, and return all that it waits for."""
    hold = _begin(rating_date.rating_list, rating_date.date)
    if reports and hold.reports_since is None:
        _start_waiting_for_reports(hold)
    is_news = not (rating_date.held_because or rating_date.is_continuous)
    _store_causes(rating_date, causes)
    if is_news or _is_time_to_tell(hold):
        advice = say("Check the draft, and approve it: {address}", address=_draft(hold))
        _tell(hold, *causes, *(_listed(reports) if reports else ()), advice)
    return [*causes, *([_count(reports)] if reports else [])]


def hold_for_reports(rating_date: RatingDate, reports: Sequence[WaitingReport]) -> list[Message]:
    """Hold a date that passes the gate while reports wait and have time left. Return why, if so.

    Their days count from the first run that finds them, so that an outage does not use them up.
    """
    rating_list, today = rating_date.rating_list, timezone.localdate()
    if not reports or not rating_list.hold_days:
        return []
    hold, was_for_officer = _begin(rating_list, rating_date.date), bool(rating_date.held_because)
    release = hold.release_day()
    if release and release <= today and not was_for_officer:
        return []
    is_news = was_for_officer or release is None
    # Their days ran out behind the gate. Without new ones, accepting the first would publish it.
    if release is None or release <= today:
        _start_waiting_for_reports(hold)
    _store_causes(rating_date, [])
    outlook = say(
        "The list comes out once they are accepted or returned, or without them on {day}.",
        day=hold.release_day(),
    )
    if is_news or _is_time_to_tell(hold):
        review = say("Review them: {address}", address=_draft(hold))
        _tell(hold, *_listed(reports), outlook, review)
    return [joined(_count(reports), outlook)]


def hold_behind(rating_list: RatingList, day: date, causes: Sequence[Message]) -> None:
    """Hold a list that cannot be computed before another date or list is published."""
    hold = _begin(rating_list, day)
    if _is_time_to_tell(hold):
        _tell(hold, *causes, say("Open the desk: {address}", address=link("admin:index")))


def end_hold(rating_list: RatingList) -> None:
    """Take the public notice down, and with it any mail about the hold that has not left."""
    if hold := Hold.objects.filter(rating_list=rating_list).first():
        what = say("{list} of {day} is no longer held.", list=rating_list, day=hold.date)
        record_change(None, hold, what)
        cancel_mail(_topic(hold))
        hold.delete()


def _begin(rating_list: RatingList, day: date) -> Hold:
    if rating_list.is_continuous:
        Hold.objects.filter(rating_list=rating_list).exclude(date=day).update(date=day)
    if hold := hold_of(rating_list, day):
        return hold
    end_hold(rating_list)
    hold = Hold.objects.create(rating_list=rating_list, date=day)
    record_change(None, hold, say("{list} of {day} is held.", list=rating_list, day=day))
    return hold


def _start_waiting_for_reports(hold: Hold) -> None:
    hold.reports_since = timezone.now()
    hold.save(update_fields=["reports_since"])


def _store_causes(rating_date: RatingDate, causes: list[Message]) -> None:
    if (stored := [cause.to_json() for cause in causes]) != rating_date.held_because:
        rating_date.held_because = stored
        rating_date.save(update_fields=["held_because"])


def _is_time_to_tell(hold: Hold) -> bool:
    return (
        hold.told_at is None
        or timezone.localdate(hold.told_at) + MAIL_AGAIN_AFTER <= timezone.localdate()
    )


def _tell(hold: Hold, *text: Message) -> None:
    subject = say("{list} of {day} waits for you", list=hold.rating_list, day=hold.date)
    cancel_mail(_topic(hold))  # While the mail server is down, only the newest one waits.
    mail_staff(subject, paragraphs(*text), topic=_topic(hold))
    hold.told_at = timezone.now()
    hold.save(update_fields=["told_at"])


def _count(reports: Sequence[WaitingReport]) -> Message:
    return say("Reports that came in time, and still wait for review: {count}.", count=len(reports))


def _listed(reports: Sequence[WaitingReport]) -> list[Message]:
    return [_count(reports), bullets([each.line for each in reports])]


def _draft(hold: Hold) -> str:
    return link("admin:lists_ratinglist_draft", hold.rating_list_id)


def _topic(hold: Hold) -> str:
    return f"hold:{hold.rating_list_id}"
