"""A player's games that the earlier system rated, and their opponents' ratings at the time."""

from collections.abc import Collection, Mapping
from datetime import date
from typing import Any

from django.db.models import Case, F, IntegerField, OuterRef, Q, QuerySet, Subquery, When
from django.db.models.functions import Coalesce

from ratings.engine.lines import UNPLAYED
from ratings.engine.sheets import Line
from ratings.lists.models import PastEntry, PastGame, PastList
from ratings.players.merged_records import final_merges
from ratings.tournaments.models import Game
from ratings.tournaments.models.game import GameQuerySet
from ratings.words import Message


class Sides:
    """Reads a game's columns from one player's side."""

    def __init__(self, records: Collection[int]) -> None:
        self.is_white = Q(white__player__in=records)

    def either(self, as_white: str, as_black: str) -> Case:
        return Case(When(self.is_white, then=F(as_white)), default=F(as_black))

    def own(self, column: str) -> Case:
        return self.either(f"white{column}", f"black{column}")

    def other(self, column: str) -> Case:
        return self.either(f"black{column}", f"white{column}")

    def with_past_rating(self, games: GameQuerySet, list_id: int) -> QuerySet[Any]:
        """Add `opponent`, a player id, and `past_rating`, for games of the list's past.

        The rating is the one that came with the game, or else that on the past list of its day.
        """
        in_force = _past_lists(list_id).filter(date__lte=OuterRef(OuterRef("day")))
        entry = PastEntry.objects.filter(
            past_list=Subquery(in_force.values("pk")[:1]), player=OuterRef("opponent")
        )
        rating = Coalesce(
            self.other("_rating"), Subquery(entry.values("rating")), output_field=IntegerField()
        )
        return games.annotate(opponent=self.other("__player")).alias(past_rating=rating)


class MergedRatings:
    """Finds the past rating of an opponent who was listed under a record that is merged since."""

    def __init__(self, list_id: int, merges: Mapping[int, int], wanted: set[int | None]) -> None:
        self.merges = merges
        people = {merges.get(each, each) for each in wanted if each} & set(merges.values())
        records = [*people, *(record for record in merges if merges[record] in people)]
        entries = PastEntry.objects.filter(player__in=records, past_list__rating_list=list_id)
        rows = entries.exclude(rating=None).values_list("player", "past_list__date", "rating")
        self.ratings = (
            {(merges.get(pk, pk), day): rating for pk, day, rating in rows} if people else {}
        )
        self.days = (
            list(_past_lists(list_id).values_list("date", flat=True)) if self.ratings else []
        )

    def on(self, player: int | None, day: date) -> int | None:
        if not (player and self.ratings):
            return None
        in_force = next((each for each in self.days if each <= day), date.min)
        return self.ratings.get((self.merges.get(player, player), in_force))


def count_past_games(records: Collection[int], list_id: int, day: date) -> int:
    return _rated_on(records, list_id, day).filter(played=True).count()


def past_lines(records: Collection[int], list_id: int, day: date) -> list[Line]:
    """Return the games that the earlier system rated on that date, as the lines of a sheet."""
    sides = Sides(records)
    games = sides.with_past_rating(_rated_on(records, list_id, day), list_id).annotate(
        side=sides.own(""), other_side=sides.other(""), rating=F("past_rating")
    )
    found = list(games.order_by("day", "tournament", "round", "sequence"))
    unrated = {game.opponent for game in found if game.opponent and not game.rating}
    merged = MergedRatings(list_id, final_merges() if unrated else {}, unrated)
    return [_line(game, game.rating or merged.on(game.opponent, game.day)) for game in found]


def _line(game: Any, opponent_rating: int | None) -> Line:
    is_white = game.side == game.white_id
    return Line(
        game=game.pk,
        tournament=game.tournament_id,
        day=game.day,
        opponent=game.opponent or -game.other_side,
        is_white=is_white,
        own_rating=None,
        opponent_rating=opponent_rating,
        difference=None,
        capped=False,
        expected=None,
        score=game.white_score if is_white else game.black_score,
        k=None,
        change=None,
        played=game.played,
        counted=game.played,
        note=None if game.played else Message(UNPLAYED.sentence),
        table=game.table,
        place=game.white_place if is_white else game.black_place,
        opponent_place=game.black_place if is_white else game.white_place,
    )


def _rated_on(records: Collection[int], list_id: int, day: date) -> GameQuerySet:
    past_list = PastList.objects.filter(rating_list=list_id, date=day).values("pk")[:1]
    own = Game.objects.of_players(*records).values("pk")
    rated = PastGame.objects.filter(game__in=own, past_list=Subquery(past_list))
    return Game.objects.valid().filter(pk__in=rated.values("game"))


def _past_lists(list_id: int) -> QuerySet[PastList]:
    return PastList.objects.with_entries().filter(rating_list=list_id).order_by("-date")
