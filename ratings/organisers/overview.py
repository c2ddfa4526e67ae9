"""An organiser's reports, each with the rating date that it is for."""

from collections.abc import Sequence
from datetime import date, datetime
from typing import NamedTuple

from django.contrib.auth.models import User
from django.db.models import Exists, Max, OuterRef, Q, QuerySet
from django.utils import timezone

from ratings.lists.dates import counts_for, deadline_of, first_days_rated
from ratings.lists.models import RatedGame
from ratings.tournaments.access import organiser_of, own_tournaments, visible_reports
from ratings.tournaments.models import Report, Tournament

State = Report.State


class Due(NamedTuple):
    day: date
    deadline: datetime | None = None
    """None once it has been rated."""


def own_reports(user: User) -> QuerySet[Report]:
    """For staff too, only their own and their club's: the desk has the rest."""
    organiser = organiser_of(user)
    own = Q(sender=user)
    if organiser and organiser.club_id:
        own |= Q(tournament__club=organiser.club_id)
    discarded = Q(state=State.WITHDRAWN, received_at=None)
    reports = (visible_reports(user) if organiser else Report.objects).filter(own & ~discarded)
    with_files = reports.select_related("sender", "upload").defer("upload__content")
    return with_files.order_by("-pk")


def awaiting_results(user: User) -> QuerySet[Tournament]:
    sent = Report.objects.filter(
        tournament=OuterRef("pk"), state__in=(State.WAITING, State.ACCEPTED, State.RETURNED)
    )
    announced = own_tournaments(user).filter(~Exists(sent), announced=True, void_reason="")
    return announced.order_by("end", "pk")


def dues_of(reports: Sequence[Report]) -> dict[int, Due]:
    """By report key, for the first list of each one's category."""
    first_days = first_days_rated()
    lists = {each.category_id: each for each in reversed(first_days)}
    rated = RatedGame.objects.filter(game__report__in=reports).values_list("game__report")
    rated_on = dict(rated.annotate(last=Max("rating_date__date")))
    dues = {}
    for report in reports:
        rating_list = lists.get(report.category_id or "")
        if not (rating_list and report.end and (report.is_open or report.state == State.ACCEPTED)):
            continue
        if rated_on.get(report.pk, date.min) > report.end:
            dues[report.pk] = Due(rated_on[report.pk])
        elif report.end >= first_days[rating_list]:
            day = counts_for(rating_list, report.end, report.received_at or timezone.now())
            dues[report.pk] = Due(day, deadline_of(rating_list, day))
    return dues
