"""Which tournaments the public sees, how far each has come, and the lists that it counts for."""

from collections.abc import Iterable
from datetime import date
from functools import reduce
from operator import or_
from typing import Any, NamedTuple

from django.db.models import Exists, Max, OuterRef, Q, QuerySet, Subquery
from django.db.models.lookups import IsNull
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from ratings.lists.dates import first_day_rated, first_days_rated
from ratings.lists.forecast import Arrival, arrivals_of, rating_dates
from ratings.lists.models import RatedGame, RatingList
from ratings.lists.periods import before_opening, games_before_opening, unrated_games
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
BEFORE_OPENING = State("before_opening", _("played before the list opened"), "")
PARTLY_RATED = State("partly_rated", _("partly rated"), "note")
RATED = State("rated", _("rated"), "success")


class Counting(NamedTuple):
    rating_list: RatingList
    rated_on: list[date]
    due_on: list[date]
    """The lists that are still to rate any of its games."""
    first_day: date
    before_opening: int
    """Its games from before `first_day`, which the list does not rate."""


def public_tournaments() -> QuerySet[Tournament]:
    """The latest first, each fit for `state_of`. A report that was never sent shows nothing."""
    games = Game.objects.filter(tournament=OuterRef("pk"), dropped=False)
    reports = Report.objects.filter(tournament=OuterRef("pk"))
    published = RatedGame.objects.exclude(pending=RatedGame.Pending.JOINING)
    was_rated = Exists(published.filter(game=OuterRef("pk")))
    unrated, too_old = games.filter(~was_rated, void_reason=""), _before_every_opening()
    tournaments = Tournament.objects.annotate(
        has_games=_any(games),
        has_rated=_any(Game.objects.filter(was_rated, tournament=OuterRef("pk"))),
        has_unrated=_any(unrated.exclude(too_old)),
        has_too_old=_any(unrated.filter(too_old)),
        is_waiting=Exists(reports.filter(state=Report.State.WAITING)),
        is_returned=Exists(reports.filter(state=Report.State.RETURNED)),
    )
    received = Q(has_games=True) | Q(has_rated=True) | Q(is_waiting=True) | Q(is_returned=True)
    return tournaments.filter(received | Q(announced=True)).order_by("-end", "-pk")


def _before_every_opening() -> Q:
    """Select the games that no list of their category takes up."""
    by_category: dict[str, Q] = {}
    for each, first_day in first_days_rated().items():
        in_category = by_category.get(each.category_id, Q(tournament__category=each.category_id))
        by_category[each.category_id] = in_category & before_opening(each, first_day)
    return reduce(or_, by_category.values(), Q(day__lt=date.min))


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
    if tournament.has_too_old and not tournament.has_unrated:
        return BEFORE_OPENING
    if tournament.has_games:
        return ACCEPTED
    return RETURNED if tournament.is_returned else ANNOUNCED


def counting(tournament: Tournament, rating_list: RatingList) -> Counting:
    rated = RatedGame.objects.filter(
        game__in=tournament.games.values("pk"), rating_list=rating_list
    )
    settled = set(rated.values_list("rating_date__date", "pending").distinct())
    rated_on = {day for day, pending in settled if pending != RatedGame.Pending.JOINING}
    due_on = {day for day, pending in settled if pending == RatedGame.Pending.JOINING}
    first_day, too_old = first_day_rated(rating_list), 0
    if tournament.void_reason:
        return Counting(rating_list, sorted(rated_on), [], first_day, too_old)
    if tournament.start < first_day:
        games = games_before_opening(rating_list).filter(tournament=tournament, played=True)
        too_old = games.count_whole()
    accepted = arrivals_of(rating_list, unrated_games(rating_list).filter(tournament=tournament))
    due_on.update(rating_dates(rating_list, tournament.start, tournament.end, accepted).values())
    due_on.update(_due_once_accepted(tournament, rating_list, first_day))
    return Counting(rating_list, sorted(rated_on), sorted(due_on), first_day, too_old)


def _due_once_accepted(
    tournament: Tournament, rating_list: RatingList, first_day: date
) -> Iterable[date]:
    """Return the date that the last games of a waiting report would count for."""
    waiting = tournament.reports.filter(state=Report.State.WAITING)
    last = waiting.aggregate(received=Max("received_at"), end=Max("end"))
    end = max(tournament.end, last["end"] or date.min)
    if last["received"] is None or end < first_day:
        return []
    arrival = Arrival(min(end, timezone.localdate(last["received"])), last["received"])
    return rating_dates(rating_list, tournament.start, end, [arrival]).values()


def with_states(tournaments: Iterable[Tournament]) -> list[tuple[Tournament, State]]:
    return [(tournament, state_of(tournament)) for tournament in tournaments]


def recent_tournaments(count: int) -> list[tuple[Tournament, State]]:
    begun = public_tournaments().filter(start__lte=timezone.localdate(), void_reason="")
    return with_states(begun[:count])
