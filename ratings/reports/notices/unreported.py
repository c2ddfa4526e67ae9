"""Reminding an organiser, once, that a tournament that they announced has no report."""

from collections import defaultdict
from datetime import date, timedelta
from typing import NamedTuple

from django.contrib.auth.models import User
from django.db import transaction
from django.utils import timezone

from ratings.lists.deadlines import counts_for, deadline_to_show
from ratings.lists.holds.once import had_turn, take_turn
from ratings.lists.models import RatingList
from ratings.tournaments.announcing import SENT, overdue_tournaments
from ratings.tournaments.mailing import link, mail_user, paragraphs
from ratings.tournaments.models import Organiser, Tournament
from ratings.words import Message, joined, say

ONE_DAY, TIME_TO_REPORT = timedelta(days=1), timedelta(days=3)
RECENT, OLDEST = timedelta(days=21), timedelta(days=100)
"""A tournament that is not recent gets a reminder only while it can still make its own list."""


class Deadline(NamedTuple):
    last_day: date | None
    """None if the date is catching up, and takes reports until it is published."""
    rating_list: RatingList
    day: date


def remind_organisers() -> None:
    """Send each organiser one mail about all that is due. A tournament that moves gets another."""
    today = timezone.localdate()
    overdue = (
        overdue_tournaments()
        .filter(end__gte=today - OLDEST, rated_elsewhere=False)
        .exclude(reports__state__in=SENT)
        .exclude(games__dropped=False)
    )
    due = [
        (each, deadline)
        for each in overdue.order_by("end", "pk")
        if not had_turn(_key(each), since=each.end + ONE_DAY)
        and _is_time(each, deadline := _own_deadline(each), today)
    ]
    if not due:
        return
    with transaction.atomic():
        texts: dict[User, list[Message]] = defaultdict(list)
        for tournament, deadline in due:
            if take_turn(_key(tournament), again_if_before=tournament.end + ONE_DAY):
                for user in _organisers(tournament):
                    texts[user].append(_text(tournament, deadline))
        for user, text in texts.items():
            other = say("Not played, or moved? Say so here: {address}", address=link("my_reports"))
            mail_user(user, say("Reminder: send your results"), paragraphs(*text, other))


def _key(tournament: Tournament) -> str:
    return f"unreported:{tournament.pk}"


def _own_deadline(tournament: Tournament) -> Deadline | None:
    """Return the first deadline still to come of the lists that follow the tournament."""
    found = []
    for rating_list in RatingList.objects.filter(category=tournament.category_id):
        day = counts_for(rating_list, tournament.end, timezone.now())
        if not rating_list.is_continuous and day == rating_list.calendar.after(tournament.end):
            deadline = deadline_to_show(rating_list, day)
            last_day = timezone.localdate(deadline) if deadline else None
            found.append(Deadline(last_day, rating_list, day))
    return min(found, key=lambda each: each.last_day or date.max, default=None)


def _is_time(tournament: Tournament, deadline: Deadline | None, today: date) -> bool:
    since = today - tournament.end
    if deadline is None:
        return TIME_TO_REPORT <= since <= RECENT
    return since >= TIME_TO_REPORT or (deadline.last_day or date.max) - today <= ONE_DAY


def _organisers(tournament: Tournament) -> list[User]:
    """Return who announced it or, if staff did so for a club, that club's organisers."""
    approved = Organiser.objects.filter(approved=True).select_related("user")
    if tournament.organiser_id:
        return [each.user for each in approved.filter(pk=tournament.organiser_id)]
    return [each.user for each in approved.filter(club=tournament.club_id or 0)]


def _text(tournament: Tournament, deadline: Deadline | None) -> Message:
    text = say(
        "“{name}” ended on {day}, and has no report yet.", name=tournament.name, day=tournament.end
    )
    if deadline:
        names = {"list": deadline.rating_list, "day": deadline.day}
        if last := deadline.last_day:
            until = say("{list} of {day} takes reports until {last}.", last=last, **names)
        else:
            until = say("{list} of {day} takes reports until it is published.", **names)
        text = joined(text, until)
    address = f"{link('upload')}?tournament={tournament.pk}"
    return Message("{text}\n{address}", {"text": text, "address": address})
