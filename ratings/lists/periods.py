"""Which games a rating date rates."""

from datetime import date

from django.db.models import Exists, OuterRef, Q

from ratings.lists.dates import deadline_of, last_published_date
from ratings.lists.models import RatedGame, RatingDate, RatingList
from ratings.tournaments.models import Game
from ratings.tournaments.models.game import GameQuerySet


def day_field(rating_list: RatingList, day: date) -> str:
    """The field of Game that says when it was played, for the rules of that rating date."""
    return "tournament__end" if rating_list.rules_on(day).rates_whole_events else "day"


def unrated_games(rating_list: RatingList) -> GameQuerySet:
    rated = RatedGame.objects.filter(rating_list=rating_list, game=OuterRef("pk"))
    games = _games_of(rating_list).filter(~Exists(rated))
    return games.filter(day__gte=rating_list.games_from) if rating_list.games_from else games


def games_due(rating_list: RatingList, day: date) -> GameQuerySet:
    """What the first unpublished rating date would rate now."""
    in_time = Q(deadline_waived=True) | Q(received_at__lte=deadline_of(rating_list, day))
    return unrated_games(rating_list).filter(in_time, **{f"{day_field(rating_list, day)}__lt": day})


def games_rated(rating_date: RatingDate) -> GameQuerySet:
    """The games whose period is settled as this one, as they stand today."""
    return _games_of(rating_date.rating_list).filter(ratings__rating_date=rating_date)


def late_games(rating_list: RatingList) -> GameQuerySet:
    """Those that wait for the next date, though a published one was their own."""
    last = last_published_date(rating_list)
    if last is None:
        return Game.objects.none()
    return unrated_games(rating_list).filter(**{f"{day_field(rating_list, last)}__lt": last})


def _games_of(rating_list: RatingList) -> GameQuerySet:
    return Game.objects.standing().filter(tournament__category=rating_list.category_id)
