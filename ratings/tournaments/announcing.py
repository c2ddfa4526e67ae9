"""Announce a tournament before it is played, change that, or call it off."""

from copy import copy
from datetime import date
from typing import Any

from django.contrib.auth.models import User
from django.db.models import Q, QuerySet
from django.utils import timezone

from ratings.base.changes import record_change
from ratings.base.validation import check_fields
from ratings.tournaments.access import organiser_of
from ratings.tournaments.locking import locked_records
from ratings.tournaments.models import Category, Report, Tournament
from ratings.words import Refusal, say

DETAILS = ("name", "start", "end", "category", "system", "place", "time_control", "arbiter")
SENT = (Report.State.WAITING, Report.State.ACCEPTED, Report.State.RETURNED)


def announce_tournament(
    by: User | None,
    *,
    name: str,
    start: date,
    end: date,
    category: Category,
    system: str = "",
    place: str = "",
    time_control: str = "",
    arbiter: str = "",
) -> Tournament:
    """Announce a tournament, or update the one with the same name, days and category.

    An update keeps the details that are left empty.
    """
    organiser = organiser_of(by)
    identity = {"name": name.strip(), "start": start, "end": end, "category": category}
    rest = {"system": system, "place": place, "time_control": time_control, "arbiter": arbiter}
    tournament = Tournament(**identity, **rest, organiser=organiser, announced=True)
    tournament.club = organiser.club if organiser else None
    _check(tournament)
    with locked_records():
        known = _duplicate_of(tournament)
        if known is None:
            tournament.save()
            record_change(by, tournament, say("Announced."))
            return tournament
        _refuse_if_void_or_reported(known)
        given = {field: value for field, value in (identity | rest).items() if value}
        _store_details(known, given, by)
        if not known.announced:
            known.announced = True
            known.save(update_fields=["announced"])
            record_change(by, known, say("Announced."))
    return known


@locked_records()
def change_announcement(tournament: Tournament, details: dict[str, Any], by: User | None) -> bool:
    """Store these details of an announcement, and return whether any of them was new."""
    tournament.refresh_from_db()
    _refuse_if_void_or_reported(tournament)
    if not tournament.announced:
        raise Refusal(say("This tournament has been called off. Announce it again."))
    changed = copy(tournament)
    for field, value in details.items():
        setattr(changed, field, value)
    _check(changed)
    if (twin := _duplicate_of(changed)) and (twin.announced or twin.reports.exists()):
        raise Refusal(say("Another of your tournaments has this name and these days."))
    return _store_details(tournament, details, by)


@locked_records()
def call_off(tournament: Tournament, by: User) -> bool:
    """Take an announcement down, and return whether it was still up."""
    tournament.refresh_from_db()
    if not tournament.announced:
        return False
    _refuse_if_void_or_reported(tournament)
    tournament.announced = False
    tournament.save(update_fields=["announced"])
    record_change(by, tournament, say("Called off."))
    return True


def _check(tournament: Tournament) -> None:
    if tournament.end < tournament.start:
        raise Refusal(say("The last day is before the first."))
    check_fields(tournament, *DETAILS)


def _duplicate_of(tournament: Tournament) -> Tournament | None:
    """Find another tournament of the same organiser or club, name, days and category."""
    owner = Q(organiser=tournament.organiser)
    if tournament.club_id:
        owner |= Q(club=tournament.club_id)
    alike = Tournament.objects.filter(
        owner, start=tournament.start, end=tournament.end, category=tournament.category
    )
    others = alike.exclude(pk=tournament.pk).order_by("-announced", "-pk")
    name = tournament.name.casefold()
    return next((each for each in others if each.name.casefold() == name), None)


def _refuse_if_void_or_reported(tournament: Tournament) -> None:
    if tournament.void_reason:
        raise Refusal(
            say(
                "Staff have made {name} void: {reason}",
                name=tournament.name,
                reason=tournament.void_reason,
            )
        )
    sent = tournament.reports.filter(state__in=SENT)
    if sent.exists() or tournament.games.filter(dropped=False).exists():
        raise Refusal(
            say(
                "Results of {name} have been sent, so its announcement can no longer change.",
                name=tournament.name,
            )
        )


def _store_details(tournament: Tournament, details: dict[str, Any], by: User | None) -> bool:
    new = {field: value for field, value in details.items() if getattr(tournament, field) != value}
    if new:
        values = {field: (str(getattr(tournament, field)), str(new[field])) for field in new}
        for field, value in new.items():
            setattr(tournament, field, value)
        tournament.save(update_fields=list(new))
        record_change(by, tournament, say("Details changed."), values=values)
    return bool(new)


def overdue_tournaments() -> QuerySet[Tournament]:
    """Return the announced tournaments that have ended, and have no report yet."""
    over = Tournament.objects.filter(announced=True, void_reason="", end__lt=timezone.localdate())
    return over.exclude(reports__state__in=(Report.State.WAITING, Report.State.ACCEPTED))
