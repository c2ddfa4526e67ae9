"""Giving first ratings and withdrawing low ones, shared by several rule sets."""

import numpy as np

from ratings.engine.arithmetic import Numbers
from ratings.engine.codes import Note, StepKind
from ratings.engine.columns import NO_RATING, Standings
from ratings.engine.totals import withdraw_ratings
from ratings.engine.working import Steps
from ratings.words import N_, Message, say

TOWARDS_FIRST = Note("towards_first_rating", N_("Counts towards a first rating."))
TOO_FEW = StepKind("too_few", N_("Games so far: {games}. A first rating takes {needed}."))
TOO_LOW = StepKind("too_low", N_("{result} is under {lowest}, so there is no rating yet."))
FIRST_RATING = StepKind(
    "first_rating",
    N_("That gives a first rating of {rating}."),
    label=N_("First rating"),
    gives_first_rating=True,
)
WITHDRAWN = StepKind(
    "withdrawn",
    N_("{result} is under {lowest}, so the rating is withdrawn, and the game count starts again."),
    label=N_("Rating withdrawn"),
)


def with_enough_games(after: Standings, players: Numbers, needed: int, steps: Steps) -> Numbers:
    games = after.games[players]
    steps.add(TOO_FEW, players, only=games < needed, games=games, needed=needed)
    return players[games >= needed]


def give_first_ratings(
    after: Standings, players: Numbers, results: Numbers, lowest: int, steps: Steps
) -> None:
    low = results < lowest
    steps.add(TOO_LOW, players, only=low, result=results, lowest=lowest)
    give_ratings(after, players[~low], results[~low], steps)


def give_ratings(after: Standings, players: Numbers, results: Numbers, steps: Steps) -> None:
    """Set the new ratings, and add a step for the players who had none before."""
    first = after.rating[players] == NO_RATING
    after.rating[players] = ratings = steps.on_scale(players, results)
    steps.add(FIRST_RATING, players, only=first, rating=ratings)


def withdraw_under(after: Standings, lowest: int, steps: Steps) -> None:
    players = np.flatnonzero((after.rating > NO_RATING) & (after.rating < lowest))
    steps.add(WITHDRAWN, players, result=after.rating[players], lowest=lowest)
    withdraw_ratings(after, players)


def explain_withdrawal(lowest: int) -> Message:
    return say(
        "No rating under {lowest} is published. If yours falls under it, it is withdrawn and you "
        "start again as a newcomer.",
        lowest=lowest,
    )
