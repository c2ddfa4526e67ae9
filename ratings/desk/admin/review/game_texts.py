"""How the desk names a game's players, result and state."""

from operator import itemgetter
from typing import Any

from django.db.models import Q, QuerySet
from django.utils.translation import gettext

from ratings.tournaments.models import Game, Participant
from ratings.web.templatetags.figures import points

WITH_NAMES = ("tournament__category", "white__player", "black__player")


def name_of(side: Participant) -> str:
    return str(side.player) if side.player else gettext("{name} (guest)").format(name=side.name)


def result_text(scoring: str, white: int, black: int, played: bool) -> str:
    score = f"{points(white, scoring)}-{points(black, scoring)}"
    return score if played else gettext("{score} by forfeit").format(score=score)


def result_of_game(game: Game) -> str:
    if game.table:
        places = gettext("places {white} and {black} in game {number}")
        return places.format(white=game.white_place, black=game.black_place, number=game.table)
    scoring = game.tournament.category.scoring
    return result_text(scoring, game.white_score, game.black_score, game.played)


def members_in(game: Game) -> list[Any]:
    return [side.player for _place, side in places_in(game) if side.player]


def places_in(game: Game) -> list[tuple[int, Participant]]:
    """Return each participant with their place. With two, White is first and places are 0."""
    pairs = pairs_of(game).filter(dropped=game.dropped).select_related(*WITH_NAMES)
    places = {
        side: place
        for pair in pairs
        for side, place in ((pair.white, pair.white_place), (pair.black, pair.black_place))
    }
    return sorted(((place, side) for side, place in places.items()), key=itemgetter(0))


def pairs_of(game: Game) -> QuerySet[Game]:
    """Return the game's rows: one, or each pair of a game of many players."""
    return game.tournament.games.filter(Q(table=game.table) if game.table else Q(pk=game.pk))
