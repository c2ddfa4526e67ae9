"""An organiser's reports, each with the rating date that it is for."""

from datetime import date, datetime
from typing import NamedTuple

from django.contrib.auth.models import User
from django.db.models import Exists, OuterRef, Q, QuerySet
from django.utils import timezone

from ratings.lists.deadlines import deadline_to_show
from ratings.lists.models import RatingList
from ratings.published.counting import Counting, count_games, count_open_report
from ratings.tournaments.access import organiser_of, own_tournaments, visible_reports
from ratings.tournaments.announcing import SENT
from ratings.tournaments.models import Game, Report, Tournament
from ratings.tournaments.models.game import GameQuerySet

State = Report.State


class Progress(NamedTuple):
    """How far a report's games are on their way to a list."""

    counting: Counting
    next_day: date | None
    """The last unpublished list that will rate some of them."""
    deadline: datetime | None

    @property
    def is_ahead(self) -> bool:
        return self.next_day is not None and self.next_day > timezone.localdate()


def own_reports(user: User) -> QuerySet[Report]:
    """Return the user's and their club's reports. Staff see the others at the desk."""
    organiser = organiser_of(user)
    own = Q(sender=user)
    if organiser and organiser.club_id:
        own |= Q(tournament__club=organiser.club_id)
    discarded = Q(state=State.WITHDRAWN, received_at=None)
    reports = (visible_reports(user) if organiser else Report.objects).filter(own & ~discarded)
    with_files = reports.select_related("sender", "upload", "tournament").defer("upload__content")
    return with_files.order_by("-pk")


def awaiting_results(user: User) -> QuerySet[Tournament]:
    sent = Report.objects.filter(tournament=OuterRef("pk"), state__in=SENT)
    announced = own_tournaments(user).filter(~Exists(sent), announced=True, void_reason="")
    return announced.order_by("end", "pk")


def first_lists() -> dict[str | None, RatingList]:
    """Return the first list of each category, with its rules loaded."""
    return {
        each.category_id: each for each in RatingList.objects.prefetch_related("rules").reverse()
    }


def progress_of(report: Report, lists: dict[str | None, RatingList]) -> Progress | None:
    """Tell what the first list of the report's category has done, and will do, with its games."""
    rating_list = lists.get(report.category_id)
    if rating_list and report.is_open:
        counting = count_open_report(report, rating_list)
    elif rating_list and report.tournament and report.state == State.ACCEPTED:
        counting = count_games(report.tournament, rating_list, _games_given_by(report))
    else:
        return None
    if not (counting.rated_on or counting.due_on or counting.too_late):
        return None
    day = max(set(counting.due_on) - set(counting.corrected_on), default=None)
    return Progress(counting, day, deadline_to_show(rating_list, day) if day else None)


def _games_given_by(report: Report) -> GameQuerySet:
    """Return the report's games, including those that a later report has repeated or corrected."""
    repeated = report.earlier_results.filter(values__dropped=False).values("game")
    games = Game.objects.valid().filter(tournament=report.tournament_id or 0)
    return games.filter(Q(report=report) | Q(pk__in=repeated))
