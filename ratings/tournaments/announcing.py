"""Tournaments that are made known before they are played."""

from datetime import date

from django.contrib.auth.models import User
from django.db.models import QuerySet
from django.utils import timezone

from ratings.base.changes import record_change
from ratings.base.validation import check_fields
from ratings.tournaments.access import organiser_of
from ratings.tournaments.locking import one_at_a_time
from ratings.tournaments.models import Category, Report, Tournament
from ratings.words import Refusal, say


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
    """Announcing the same tournament again gives the one that is there."""
    if end < start:
        raise Refusal(say("The last day is before the first."))
    organiser = organiser_of(by)
    identity = {"name": name.strip(), "start": start, "end": end, "category": category}
    rest = {"system": system, "place": place, "time_control": time_control, "arbiter": arbiter}
    tournament = Tournament(**identity, **rest, organiser=organiser, announced=True)
    tournament.club = organiser.club if organiser else None
    check_fields(tournament, *identity, *rest)
    with one_at_a_time():
        if known := Tournament.objects.filter(**identity, organiser=organiser).first():
            return known
        tournament.save()
        record_change(by, tournament, say("Announced."))
    return tournament


def overdue_tournaments() -> QuerySet[Tournament]:
    """Announced and over, with no report that waits or was accepted."""
    over = Tournament.objects.filter(announced=True, void_reason="", end__lt=timezone.localdate())
    return over.exclude(reports__state__in=(Report.State.WAITING, Report.State.ACCEPTED))
