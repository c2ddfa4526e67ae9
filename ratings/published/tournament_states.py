"""Selects the tournaments that the public sees, and tells the state of each."""

from collections.abc import Collection, Iterable
from datetime import date
from functools import reduce
from operator import or_
from typing import Any, NamedTuple

from django.db.models import Exists, Max, OuterRef, Q, QuerySet, Subquery
from django.db.models.lookups import IsNull
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from ratings.lists.deadlines import counts_for
from ratings.lists.forecast import ReportingLimit
from ratings.lists.models import PastGame, RatedGame, RatingList
from ratings.lists.openings import first_days_rated
from ratings.lists.periods import before_opening
from ratings.published.counting import Counting, count_tournament
from ratings.published.texts import shown_tournaments
from ratings.tournaments.models import Game, Report, Tournament


class TournamentState(NamedTuple):
    code: str
    label: Any
    tone: str


VOID = TournamentState("void", _("void"), "error")
WAITING = TournamentState("waiting", _("received, waiting for review"), "warning")
RETURNED = TournamentState("returned", _("returned to the organiser"), "warning")
ANNOUNCED = TournamentState("announced", _("no results yet"), "")
ACCEPTED = TournamentState("accepted", _("accepted, not rated yet"), "note")
BEFORE_OPENING = TournamentState("before_opening", _("played before the list opened"), "")
TOO_LATE = TournamentState("too_late", _("reported too late to be rated"), "warning")
NOT_COUNTED = TournamentState("not_counted", _("not counted"), "")
PARTLY_RATED = TournamentState("partly_rated", _("partly rated"), "note")
RATED = TournamentState("rated", _("rated"), "success")
RATED_ELSEWHERE = TournamentState("rated_elsewhere", _("rated by the earlier system"), "")


def public_tournaments() -> QuerySet[Tournament]:
    """Return the announced or reported tournaments, latest first, annotated for their state."""
    games = Game.objects.filter(tournament=OuterRef("pk"), dropped=False)
    reports = Report.objects.filter(tournament=OuterRef("pk"))
    published = RatedGame.objects.exclude(pending=RatedGame.Pending.JOINING)
    was_rated = Exists(published.filter(game=OuterRef("pk")))
    is_past = Exists(PastGame.objects.filter(game=OuterRef("pk")))
    unrated, too_old = games.filter(~was_rated, ~is_past, void_reason=""), _before_every_opening()
    tournaments = Tournament.objects.annotate(
        has_games=_any(games),
        has_rated=_any(Game.objects.filter(was_rated, tournament=OuterRef("pk"))),
        has_past=_any(games.filter(is_past)),
        has_unrated=_any(unrated.exclude(too_old)),
        has_too_old=_any(unrated.filter(too_old)),
        is_waiting=Exists(reports.filter(state=Report.State.WAITING)),
        is_returned=Exists(reports.filter(state=Report.State.RETURNED)),
    )
    received = Q(has_games=True) | Q(has_rated=True) | Q(is_waiting=True) | Q(is_returned=True)
    return tournaments.filter(received | Q(announced=True)).order_by("-end", "-pk")


def _before_every_opening() -> Q:
    """Select the games that are older than every list of their category."""
    by_category: dict[str, Q] = {}
    for each, first_day in first_days_rated().items():
        in_category = by_category.get(each.category_id, Q(tournament__category=each.category_id))
        by_category[each.category_id] = in_category & before_opening(each, first_day)
    return reduce(or_, by_category.values(), Q(day__lt=date.min))


def _any(games: QuerySet[Game]) -> IsNull:
    """Test for any game with LIMIT 1. With EXISTS, PostgreSQL may read every game."""
    return IsNull(Subquery(games.values("tournament")[:1]), False)


def _recorded_state(tournament: Any) -> TournamentState:
    if tournament.void_reason:
        return VOID
    if tournament.is_waiting:
        return WAITING
    if tournament.has_rated:
        return PARTLY_RATED if tournament.has_unrated else RATED
    if tournament.rated_elsewhere:
        return RATED_ELSEWHERE
    if tournament.has_past:
        return PARTLY_RATED if tournament.has_unrated else RATED_ELSEWHERE
    if tournament.has_too_old and not tournament.has_unrated:
        return BEFORE_OPENING
    if tournament.has_games:
        return ACCEPTED
    return RETURNED if tournament.is_returned else ANNOUNCED


def state_with(tournament: Tournament, countings: Collection[Counting]) -> TournamentState:
    """Return the tournament's state, given what each list of its category does with it."""
    state = _recorded_state(tournament)
    counts = any(each.due_on or (each.rated_on and not each.none_counted) for each in countings)
    if state not in (ACCEPTED, PARTLY_RATED, RATED) or counts:
        return state
    if any(each.none_counted for each in countings):
        return NOT_COUNTED
    return TOO_LATE if any(each.too_late for each in countings) else state


def with_states(tournaments: Iterable[Tournament]) -> list[tuple[Tournament, TournamentState]]:
    """Pair each of the `public_tournaments` with its state, and blot its texts.

    Counting takes a dozen queries, so it is done only for matches and for possibly late events.
    """
    tournaments = list(tournaments)
    lists = list(RatingList.objects.prefetch_related("rules"))
    doubtful = {each.pk for each in tournaments if each.system == Tournament.System.MATCH}
    for rating_list in lists:
        doubtful |= _possibly_late(rating_list, tournaments)
    doubtful -= {each.pk for each in tournaments if each.rated_elsewhere}

    def state(tournament: Tournament) -> TournamentState:
        own = (each for each in lists if each.category_id == tournament.category_id)
        countings = [
            count_tournament(tournament, each) for each in own if tournament.pk in doubtful
        ]
        return state_with(tournament, countings)

    return list(zip(shown_tournaments(tournaments), map(state, tournaments), strict=True))


def _possibly_late(rating_list: RatingList, tournaments: list[Tournament]) -> set[int]:
    limit = ReportingLimit(rating_list)
    own = [each for each in tournaments if each.category_id == rating_list.category_id]
    if not (own and limit.exists):
        return set()
    rated = RatedGame.objects.filter(rating_list=rating_list, game__tournament__in=own)
    rated_on = dict(rated.values_list("game__tournament").annotate(Max("rating_date__date")))
    latest = counts_for(rating_list, timezone.localdate(), timezone.now())
    return {
        each.pk for each in own if limit.may_be_too_late(each.end, rated_on.get(each.pk, latest))
    }
