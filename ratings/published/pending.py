"""A player's results that no list has rated yet."""

from django.db.models import QuerySet

from ratings.lists.models import RatingList
from ratings.lists.periods import games_before_opening, unrated_games
from ratings.players.models import Player
from ratings.published.sheets import NamedSheet
from ratings.tournaments.models import Report, Tournament

MOST_EARLIER = 10


def for_later_lists(
    player: Player, rating_list: RatingList, live: NamedSheet | None
) -> QuerySet[Tournament]:
    """Where the player has accepted games that the next list will not rate."""
    in_live = {game.line.game for game in live.games} if live else set()
    games = unrated_games(rating_list).of_players(player.pk).values_list("pk", "tournament")
    keys = {tournament for game, tournament in games if game not in in_live}
    return Tournament.objects.filter(pk__in=keys).order_by("end")


def from_before_opening(player: Player, rating_list: RatingList) -> list[Tournament]:
    """Return the latest tournaments in which the player has games that are older than the list."""
    games = games_before_opening(rating_list).of_players(player.pk).filter(played=True)
    tournaments = Tournament.objects.filter(pk__in=games.values("tournament"))
    return list(tournaments.order_by("-end", "-pk")[:MOST_EARLIER])


def waiting_for_review(player: Player, rating_list: RatingList) -> QuerySet[Tournament]:
    reports = Report.objects.filter(state=Report.State.WAITING, category=rating_list.category_id)
    keys = {key for key, links in reports.values_list("tournament", "links") if player.pk in links}
    return Tournament.objects.filter(pk__in=keys).order_by("end")
