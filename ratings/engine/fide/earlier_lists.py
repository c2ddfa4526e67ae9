"""An event keeps the ratings and K of the list in force when it began, §7.1.1."""

from collections.abc import Sequence
from itertools import pairwise

import numpy as np

from ratings.engine.arithmetic import Numbers
from ratings.engine.columns import GUEST, NO_RATING, TOO_LATE, UNRATED_THEN, Games, PastList
from ratings.engine.fide.options import FideOptions


def first_days(games: Games) -> Numbers:
    return np.where(games.event_start > 0, games.event_start, games.day)


def deciding_days(rules: FideOptions, games: Games) -> Numbers:
    """Return, for each game, the day that decides which list it is rated with."""
    start = first_days(games)
    return np.where(games.event_end - start + 1 > rules.long_event_days, games.day, start)


def bring_ratings(rules: FideOptions, games: Games, past: Sequence[PastList]) -> Games:
    """Copy ratings and K from an older list into the games that are rated with that list.

    Games of the previous list are left blank, so that this period's adjustments apply to them.
    """
    games = games.copy()
    dates = [each.date.toordinal() for each in past]
    in_force = np.maximum(np.searchsorted(dates, deciding_days(rules, games), "right") - 1, 0)
    sides = [
        (games.white, games.white_rating, games.white_k),
        (games.black, games.black_rating, games.black_k),
    ]
    for number, (then, following) in enumerate(pairwise(past)):
        if not (its_games := in_force == number).any():
            continue
        # The facts of the period in which a list was in force are kept with the list after it.
        rating = rules.playing_ratings(then.standings, following.facts)
        k = rules.k_of_cases(rules.k_cases(then.standings, following.facts))
        for players, brought_rating, brought_k in sides:
            rows = np.flatnonzero(its_games & (players != GUEST))
            rated = rating[players[rows]] > NO_RATING
            brought_rating[rows] = np.where(rated, rating[players[rows]], UNRATED_THEN)
            brought_k[rows] = k[players[rows]] * rated
    if rules.report_within_lists:
        missed = len(past) - np.searchsorted(dates, np.maximum(games.event_end, games.day), "right")
        late = missed >= rules.report_within_lists
        games.white_k[late] = games.black_k[late] = TOO_LATE
    return games
