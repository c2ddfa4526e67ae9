"""Opening ratings for a list that has games and no ratings."""

import hashlib
from collections.abc import Mapping
from dataclasses import dataclass
from datetime import date

import numpy as np

from ratings.engine.arithmetic import Numbers, round_half_up
from ratings.engine.columns import HIGHEST_COMPUTED_RATING
from ratings.lab.curves import points_per_logit
from ratings.lab.fitting import fit_strengths
from ratings.lab.predicting import FEWEST_GAMES
from ratings.lists.compute.game_rows import GameRows, PeriodGames
from ratings.lists.compute.roster import Roster
from ratings.lists.in_force import was_ever_rated
from ratings.lists.models import RatingList
from ratings.lists.periods import games_of
from ratings.lists.publish.drafts import refuse_far_future
from ratings.players.models import Player
from ratings.words import Refusal, say


@dataclass(frozen=True)
class FirstRatings:
    """One row for each member who played. Guests help the fit, and get no rating."""

    players: Numbers
    rating: Numbers
    """0 with too few games."""
    error: Numbers
    games: Numbers
    """A game of many players counts once."""
    scored: Numbers
    """The share of the points, from 0 to 1."""
    last_played: Numbers
    group: Numbers
    """Numbered from 1. No chain of games links two groups."""


def refuse_if_ever_rated(rating_list: RatingList, day: date) -> None:
    if was_ever_rated(rating_list):
        raise Refusal(
            say(
                "{list} has been published already, so it cannot get an opening list. "
                "Add a new list for the same category, and choose that.",
                list=rating_list,
            )
        )
    refuse_far_future(rating_list, day)


def games_to_fit(rating_list: RatingList, day: date) -> GameRows:
    played = games_of(rating_list).filter(
        day__gte=rating_list.games_from or date.min, day__lt=day, played=True
    )
    return PeriodGames.fetch(played.order_by("id")).rows


def fingerprint(games: GameRows) -> str:
    columns = (games.game, games.white_player, games.black_player, games.score, games.day)
    tables = games.table[games.table > 0]
    return hashlib.sha256(np.concatenate([*columns, tables]).astype("<i4").tobytes()).hexdigest()


def game_numbers(games: GameRows) -> Numbers:
    """Number the games from 0. The pairs of a game of many players share their number."""
    at_table = games.tournament.astype(np.int64) << 32 | games.table
    return np.unique(np.where(games.table > 0, at_table, -games.game), return_inverse=True)[1]


def count_games(games: GameRows) -> int:
    return int(game_numbers(games).max(initial=-1)) + 1


def fit_ratings(
    rating_list: RatingList,
    day: date,
    games: GameRows,
    *,
    mean: int,
    known: Mapping[int, int],
    fewest_games: int,
) -> FirstRatings:
    """Fit ratings to the games. Any `known` ratings, by player id, replace `mean` as the anchor."""
    if (count := count_games(games)) < FEWEST_GAMES:
        raise Refusal(
            say(
                "It takes {needed} accepted games before {day} to fit ratings. There are {games}.",
                needed=FEWEST_GAMES,
                day=day,
                games=count,
            )
        )
    sides = [
        np.where(games.white_player > 0, games.white_player, -games.white_participant),
        np.where(games.black_player > 0, games.black_player, -games.black_participant),
    ]
    ids, row = np.unique(np.concatenate(sides), return_inverse=True)
    if idle := np.setdiff1d(list(known), ids).tolist():
        raise Refusal(
            say(
                "The player with id {id} has no game before {day}, so cannot anchor the others.",
                id=Player.objects.get(pk=idle[0]).member_id,
                day=day,
            )
        )
    scale = points_per_logit(rating_list.rules_on(day))
    anchors = {int(np.searchsorted(ids, pk)): rating / scale for pk, rating in known.items()}
    game = game_numbers(games)
    seats = np.unique(np.tile(game, 2) * len(ids) + row)
    # A player's pairs at a table of n rise and fall together. This weight allows for that.
    weight = 3 / (np.bincount(seats // len(ids))[game] + 1)
    fit = fit_strengths(row[: len(games)], row[len(games) :], games.score / 2, anchors, weight)

    played, last_played = np.bincount(seats % len(ids)), np.zeros(len(ids), np.int32)
    np.maximum.at(last_played, row, np.tile(games.day, 2))
    scored = np.bincount(row, np.concatenate([games.score, 2 - games.score])) / 2 / np.bincount(row)
    _, member = Roster.on(rating_list, day, np.empty(0, np.int32)).rows_of(ids)
    rated = member & ((played >= fewest_games) | np.isin(ids, list(known)))
    if not rated.any():
        raise Refusal(say("No member has {games} games before {day}.", games=fewest_games, day=day))
    exact = scale * fit.strength
    if not known:
        exact += mean - exact[rated].mean()
    ratings = round_half_up(exact).clip(1, HIGHEST_COMPUTED_RATING) * rated
    columns = (ids, ratings, scale * fit.error, played, scored, last_played)
    group = np.unique(fit.group[member], return_inverse=True)[1] + 1
    return FirstRatings(*(column[member] for column in columns), group=group)  # type: ignore[misc]
