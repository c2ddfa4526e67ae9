"""What follows when a rating date comes out: its hold ends, and whoever is left behind is told."""

from collections import defaultdict
from datetime import date, timedelta

from django.contrib.auth.models import User
from django.utils import timezone

from ratings.base.mail import cancel_mail, mail_staff
from ratings.lists.forecast import ReportingLimit
from ratings.lists.holds.holding import end_hold, hold_of
from ratings.lists.holds.waiting_reports import WaitingReport, waiting_reports
from ratings.lists.models import RatingDate, RatingList
from ratings.tournaments.mailing import bullets, link, mail_user, paragraphs
from ratings.words import Message, joined, say

RECENT = timedelta(days=14)


def close_period(rating_date: RatingDate, by: User | None) -> None:
    """Call it just before a period's first edition or update is published, in that transaction.

    Dates that are only being caught up mail nobody.
    """
    rating_list, day, today = rating_date.rating_list, rating_date.date, timezone.localdate()
    hold = hold_of(rating_list, day)
    was_waited_for = bool(hold and hold.reports_since)
    catches_up = rating_list.began_after(day, rating_date.deadline)
    is_latest = rating_list.calendar.after(day) > today
    is_news = was_waited_for or (is_latest and not catches_up)
    if is_news and (reports := waiting_reports(rating_list, day)):
        _tell_of_reports_left(rating_list, day, reports, by)
    if is_news or (day >= today - RECENT and not catches_up):
        RatingDate.objects.filter(pk=rating_date.pk).update(organisers_untold=True)
    end_hold(rating_list)
    if day <= today:
        cancel_mail(reminder_topic(day))


def reminder_topic(day: date) -> str:
    return f"reminder:{day}"


def _tell_of_reports_left(
    rating_list: RatingList, day: date, reports: list[WaitingReport], by: User | None
) -> None:
    names = {"list": rating_list, "day": day}
    by_sender: dict[User, list[WaitingReport]] = defaultdict(list)
    for each in reports:
        if each.report.sender:
            by_sender[each.report.sender].append(each)
    if by is None:  # An officer who approves has just seen them beside the draft.
        text = paragraphs(
            say("These reports came in time, but nobody has reviewed them:"),
            bullets([_what_became_of(each, rating_list, day) for each in reports]),
            say("Once they are accepted, “Late games” can put their games in their own period."),
            say("Open the desk: {address}", address=link("admin:index")),
        )
        mail_staff(say("{list} of {day} came out without some reports", **names), text)
    for sender, own in by_sender.items():
        text = paragraphs(
            say("You reported this in time, but it had not been reviewed when the list came out:"),
            bullets([_what_became_of(each, rating_list, day) for each in own]),
            say("There is no need to send it again."),
            say("Your reports: {address}", address=link("my_reports")),
        )
        mail_user(sender, say("Your report is not on {list} of {day}", **names), text)


def _what_became_of(waiting: WaitingReport, rating_list: RatingList, day: date) -> Message:
    after = rating_list.calendar.after(day)
    if not waiting.games:
        fate = say("They need a correction of the list.")
    elif ReportingLimit(rating_list).is_too_late(waiting.end, after):
        fate = say("They are too old for the next list, and need a correction of this one.")
    elif after > timezone.localdate():
        fate = say("They move on to the list of {day}.", day=after)
    else:
        fate = say("They move on to the first list after the report is accepted.")
    return joined(waiting.line, fate)
