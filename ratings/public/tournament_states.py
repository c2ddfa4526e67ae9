"""Which tournaments the public sees, how far each has come, and the lists that it counts for."""

from collections.abc import Iterable
from datetime import date
from typing import Any, NamedTuple

from django.db.models import Exists, Max, Min, OuterRef, Q, QuerySet, Subquery
from django.db.models.lookups import IsNull
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from ratings.lists.dates import counts_for, next_date
from ratings.lists.models import RatedGame, RatingDate, RatingList
from ratings.lists.periods import day_field, unrated_games
from ratings.tournaments.models import Game, Report, Tournament


class State(NamedTuple):
    code: str
    label: Any
    tone: str


VOID = State("void", _("void"), "error")
WAITING = State("waiting", _("received, waiting for review"), "warning")
RETURNED = State("returned", _("returned to the organiser"), "warning")
ANNOUNCED = State("announced", _("no results yet"), "")
ACCEPTED = State("accepted", _("accepted, not rated yet"), "note")
PARTLY_RATED = State("partly_rated", _("partly rated"), "note")
RATED = State("rated", _("rated"), "success")


class Counting(NamedTuple):
    rating_list: RatingList
    rated_on: list[date]
    due_on: list[date]
    """The first and the last list that are still to rate any of its games."""


def public_tournaments() -> QuerySet[Tournament]:
    """The latest first, each fit for `state_of`. A report that was never sent shows nothing."""
    games = Game.objects.filter(tournament=OuterRef("pk"), dropped=False)
    reports = Report.objects.filter(tournament=OuterRef("pk"))
    was_rated = Exists(RatedGame.objects.filter(game=OuterRef("pk")))
    tournaments = Tournament.objects.annotate(
        has_games=_any(games),
        has_rated=_any(Game.objects.filter(was_rated, tournament=OuterRef("pk"))),
        has_unrated=_any(games.filter(~was_rated, void_reason="")),
        is_waiting=Exists(reports.filter(state=Report.State.WAITING)),
        is_returned=Exists(reports.filter(state=Report.State.RETURNED)),
    )
    received = Q(has_games=True) | Q(has_rated=True) | Q(is_waiting=True) | Q(is_returned=True)
    return tournaments.filter(received | Q(announced=True)).order_by("-end", "-pk")


def _any(games: QuerySet[Game]) -> IsNull:
    """Not EXISTS, for which PostgreSQL may first read the games of every tournament."""
    return IsNull(Subquery(games.values("tournament")[:1]), False)


def state_of(tournament: Any) -> State:
    if tournament.void_reason:
        return VOID
    if tournament.is_waiting:
        return WAITING
    if tournament.has_rated:
        return PARTLY_RATED if tournament.has_unrated else RATED
    if tournament.has_games:
        return ACCEPTED
    return RETURNED if tournament.is_returned else ANNOUNCED


def counting(tournament: Tournament, rating_list: RatingList) -> Counting:
    rated = RatedGame.objects.filter(game__in=tournament.games.values("pk"))
    dates = RatingDate.objects.filter(pk__in=rated.values("rating_date"), rating_list=rating_list)
    due_on = {
        counts_for(rating_list, played_on, received_at)
        for played_on, received_at in _still_to_rate(tournament, rating_list)
    }
    return Counting(rating_list, list(dates.values_list("date", flat=True)), sorted(due_on))


def _still_to_rate(tournament: Tournament, rating_list: RatingList) -> list[tuple[date, Any]]:
    """The earliest and the latest day of play, each with its time of receipt."""
    if tournament.void_reason or tournament.end < (rating_list.games_from or date.min):
        return []
    played_on = day_field(rating_list, next_date(rating_list))
    in_time = Q(deadline_waived=False)
    games = unrated_games(rating_list).filter(tournament=tournament)
    span = games.aggregate(
        first=Min(played_on),
        last=Max(played_on),
        first_received=Min("received_at", filter=in_time),
        last_received=Max("received_at", filter=in_time),
    )
    ends = [(span[end], span[f"{end}_received"]) for end in ("first", "last") if span[end]]
    waiting = tournament.reports.filter(state=Report.State.WAITING)
    if received_at := waiting.aggregate(last=Max("received_at"))["last"]:
        whole = played_on != "day"
        ends.append(
            (tournament.end if whole else min(tournament.end, received_at.date()), received_at)
        )
    return ends


def with_states(tournaments: Iterable[Tournament]) -> list[tuple[Tournament, State]]:
    return [(tournament, state_of(tournament)) for tournament in tournaments]


def recent_tournaments(count: int) -> list[tuple[Tournament, State]]:
    begun = public_tournaments().filter(start__lte=timezone.localdate(), void_reason="")
    return with_states(begun[:count])
