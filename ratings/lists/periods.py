"""Which games a rating date rates."""

from collections.abc import Collection
from datetime import date, timedelta

from django.db.models import Exists, OuterRef, Q, QuerySet

from ratings.base.planning import Likely
from ratings.lists.dates import closed_dates, cutoff_of, is_continuous_on, next_date
from ratings.lists.deadlines import deadline_of
from ratings.lists.models import MissedGame, PastGame, RatedGame, RatingDate, RatingList
from ratings.lists.openings import first_day_rated, published_dates, published_periods
from ratings.lists.whole_events import over_before, rated_whole
from ratings.tournaments.models import Game
from ratings.tournaments.models.game import GameQuerySet


def games_of(rating_list: RatingList) -> GameQuerySet:
    """Return the games of the list's category that are neither void nor dropped, nor history."""
    # Or SQLite would look for each of a player's games in each of the category's tournaments.
    in_category = Likely(Q(tournament__category=rating_list.category_id))
    return Game.objects.valid().filter(in_category, tournament__rated_elsewhere=False)


def in_history(rating_list: RatingList) -> Exists:
    """Select the games that the earlier system rated for this list, also those from a report."""
    past = PastGame.objects.filter(past_list__rating_list=rating_list, game=OuterRef("pk"))
    return Exists(past)


def _never_rated(rating_list: RatingList) -> GameQuerySet:
    return games_of(rating_list).filter(~has_period(rating_list), ~in_history(rating_list))


def has_period(rating_list: RatingList, **conditions: object) -> Exists:
    """Select the games that are assigned to a rating date of this list."""
    rated = RatedGame.objects.filter(rating_list=rating_list, game=OuterRef("pk"), **conditions)
    return Exists(rated)


def was_missed(rating_list: RatingList) -> Exists:
    """Select the games from before the list's first day that an officer chose to rate."""
    return Exists(MissedGame.objects.filter(rating_list=rating_list, game=OuterRef("pk")))


def before_opening(rating_list: RatingList, first_day: date | None = None) -> Q:
    """Select the games that the list skips, since they are older than its first day."""
    return Q(day__lt=first_day or first_day_rated(rating_list)) & ~Q(was_missed(rating_list))


def games_before_opening(rating_list: RatingList) -> GameQuerySet:
    """Return the games that are on record, and that this list has not rated and will not."""
    return _never_rated(rating_list).filter(before_opening(rating_list))


def unrated_games(rating_list: RatingList) -> GameQuerySet:
    """Return the games that this list is still to rate."""
    return _never_rated(rating_list).filter(~before_opening(rating_list))


def over_for(rating_list: RatingList, day: date) -> Q:
    """Select the games that were played early enough for a rating date."""
    return over_before(rating_list.rules_on(day), cutoff_of(rating_list, day))


def games_due(
    rating_list: RatingList,
    day: date,
    players: Collection[int] | None = None,
    tournament: int | None = None,
) -> GameQuerySet:
    """Return what the next edition would rate now, or those players' part of it.

    On a continuous list, that includes the games that the day's earlier editions rated.
    """
    new = new_games(rating_list, day, players, tournament)
    if not rating_list.is_continuous:
        return new
    rated = RatedGame.objects.filter(rating_date__in=rating_list.dates.filter(date=day))
    staying = rated.exclude(pending=RatedGame.Pending.LEAVING).values("game")
    due = Game.objects.valid().filter(pk__in=staying.union(new.values("pk"), all=True))
    return due if players is None else due.of_players(*players)


def new_games(
    rating_list: RatingList,
    day: date,
    players: Collection[int] | None = None,
    tournament: int | None = None,
) -> GameQuerySet:
    """Return the unrated games that are due: all, those of some players, or of one tournament.

    An event that is rated whole waits for a later date if any of its games missed the deadline.
    """
    rules, unrated = rating_list.rules_on(day), unrated_games(rating_list)
    timely = in_time(rating_list, day)
    cutoff = day + timedelta(days=1) if rating_list.is_continuous else day
    due = unrated.filter(timely, over_before(rules, cutoff))
    if players is not None:
        due = due.of_players(*players)
    if tournament is not None:
        due = due.filter(tournament=tournament)
    if rating_list.is_continuous or not rules.whole_event_days:
        return due
    events = due.filter(rated_whole(rules)).values("tournament")
    incomplete = unrated.filter(~timely, tournament__in=events).values_list("tournament", flat=True)
    return due.exclude(tournament__in=list(incomplete.distinct()))


def games_past_deadline(rating_list: RatingList, day: date) -> GameQuerySet:
    """Return the unrated games that were played before a rating date, but missed its deadline."""
    if rating_list.is_continuous:
        return Game.objects.none()
    over = over_before(rating_list.rules_on(day), day)
    return unrated_games(rating_list).filter(over, ~in_time(rating_list, day))


def _received_in_time(rating_list: RatingList, day: date) -> Q:
    """Select the games for which `RatingList.is_in_time` holds."""
    if (deadline := deadline_of(rating_list, day)) is None:
        return Q()
    received = Q(received_at__lte=deadline)
    if rating_list.catches_up(day, deadline):
        return received | Q(received_at__gte=rating_list.takes_reports_from)
    return received


def in_time(rating_list: RatingList, day: date) -> Q:
    """Select the games that met that rating date's deadline, or need not."""
    if not (received := _received_in_time(rating_list, day)):
        return Q()
    return Q(deadline_waived=True) | received | Q(was_missed(rating_list))


def games_rated(rating_date: RatingDate) -> GameQuerySet:
    """Return the games assigned to this rating date, as they are on record today."""
    return games_of(rating_date.rating_list).filter(
        ratings__rating_date=rating_date,
        ratings__pending__in=[RatedGame.Pending.NOTHING, RatedGame.Pending.JOINING],
    )


def rated_for_good() -> QuerySet[RatedGame]:
    """Return the rated games that only a correction changes: not today's on a continuous list."""
    return RatedGame.objects.filter(Exists(closed_dates().filter(pk=OuterRef("rating_date"))))


def late_games(rating_list: RatingList, since: date = date.min) -> GameQuerySet:
    """Return the unrated games that were played in a period that is already published.

    With `since`, leave out those of periods before that rating date.
    """
    days = published_periods(rating_list)
    if not days:
        return Game.objects.none()
    late = unrated_games(rating_list).filter(over_before(rating_list.rules_on(days[-1]), days[-1]))
    if earlier := [day for day in days if day < since]:
        return late.exclude(over_for(rating_list, earlier[-1]))
    return late


def expired_before(rating_list: RatingList, day: date | None = None) -> date:
    """Return the day before which an event ended too early for that list, or for the next."""
    day = day or next_date(rating_list)
    if is_continuous_on(rating_list, day):
        return date.min
    allowed = rating_list.rules_on(day).lists_to_report_in
    dates = (
        [each.date for each in published_dates(rating_list) if each.date < day] if allowed else []
    )
    return dates[-allowed] if 0 < allowed <= len(dates) else date.min


def too_old_for(rating_list: RatingList, day: date) -> Q:
    """Select the games that the rules of a rating date refuse as reported too late."""
    limit = expired_before(rating_list, day)
    return Q(day__lt=limit, tournament__end__lt=limit)
