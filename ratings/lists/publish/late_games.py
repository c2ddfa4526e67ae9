"""Rating late games in the published period in which they were played, and calling that off."""

from collections.abc import Collection
from datetime import date

from django.contrib.auth.models import User

from ratings.base.changes import record_change
from ratings.lists.compute.fetching import fetch_ints
from ratings.lists.models import RatedGame, RatingList
from ratings.lists.openings import published_dates
from ratings.lists.periods import late_games, over_for
from ratings.lists.publish.corrections import pending_games
from ratings.lists.publish.editions import assign_period, locked_list
from ratings.tournaments.models import Game
from ratings.tournaments.models.game import GameQuerySet
from ratings.words import say


def rate_in_own_period(
    rating_list: RatingList,
    by: User | None,
    *,
    tournaments: Collection[int] | None = None,
    since: date = date.min,
) -> int:
    """Move late games to their own period, as a pending correction. Return how many.

    Those from before the opening list go to the first period.
    """
    moved = 0
    with locked_list(rating_list):
        late = late_games(rating_list, since)
        if tournaments is not None:
            late = late.filter(tournament__in=tournaments)
        for rating_date in published_dates(rating_list, with_opening=False):
            day = rating_date.date
            games = late.filter(over_for(rating_list, day))
            if day >= since and (count := games.count_whole()):
                (ids,) = fetch_ints(games, "id")
                assign_period(rating_date, ids, RatedGame.Pending.JOINING)
                what = say("Late games put in their own period: {count}.", count=count)
                record_change(by, rating_date, what, games=ids.tolist())
                moved += count
    return moved


def games_awaiting_correction(rating_list: RatingList) -> GameQuerySet:
    """Return the late games that were put in their own period, which no edition has yet."""
    joining = pending_games(rating_list).filter(pending=RatedGame.Pending.JOINING)
    return Game.objects.valid().filter(pk__in=joining.values("game"))


def leave_for_next_list(
    rating_list: RatingList, tournaments: Collection[int], by: User | None
) -> int:
    """Undo `rate_in_own_period` where its correction is not published. Return how many games."""
    moved = 0
    with locked_list(rating_list):
        rows = pending_games(rating_list).filter(
            pending=RatedGame.Pending.JOINING, game__tournament__in=tournaments
        )
        for rating_date in list(rating_list.dates.filter(pk__in=rows.values("rating_date"))):
            of_date = rows.filter(rating_date=rating_date)
            ids = list(of_date.values_list("game", flat=True))
            count = Game.objects.valid().filter(pk__in=of_date.values("game")).count_whole()
            of_date.delete()
            what = say("Late games left for the next list after all: {count}.", count=count)
            record_change(by, rating_date, what, games=ids)
            moved += count
    return moved
