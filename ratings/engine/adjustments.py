"""Applies a rating officer's adjustments to ratings, game counts and classes."""

from collections import Counter, defaultdict
from collections.abc import Iterable

import numpy as np

from ratings.engine.arithmetic import Numbers, divide_half_up
from ratings.engine.codes import TEXT, StepKind
from ratings.engine.columns import NO_RATING, UNKNOWN_GAMES, Adjustment, Standings
from ratings.engine.lines import Lines
from ratings.engine.rule_set import RuleSet
from ratings.engine.totals import clear_totals, fill_missing_totals, withdraw_ratings
from ratings.engine.working import Steps
from ratings.words import N_

RATING_SET = StepKind(
    "adjusted_rating", N_("The rating officer changed the rating from {old} to {rating}.")
)
RATING_GIVEN = StepKind(
    "adjusted_first_rating", N_("The rating officer gave a rating of {rating}.")
)
RATING_WITHDRAWN = StepKind("adjusted_withdrawal", N_("The rating officer withdrew the rating."))
GAMES_SET = StepKind("adjusted_games", N_("The rating officer set the game count to {games}."))
CLASS_SET = StepKind("adjusted_class", N_("The rating officer set the class to {name}."), name=TEXT)
BROUGHT_CONVERTED = StepKind(
    "brought_converted",
    N_(
        "The list's conversion also moved ratings that were taken from an earlier list or from a "
        "report. Games in which it did: {games}."
    ),
)


def adjust_figures(rules: RuleSet, standings: Standings, adjustments: list[Adjustment]) -> Steps:
    """Set ratings and game counts, in place and in the order given."""
    steps = Steps()
    for batch in _batches(adjustments):
        _set_ratings(standings, *_values_of(batch, "rating"), steps)
        _set_games(standings, *_values_of(batch, "games"), steps)
        steps += fill_missing_totals(rules, standings)
    return steps


def adjust_classes(standings: Standings, adjustments: list[Adjustment]) -> Steps:
    steps = Steps()
    for batch in _batches(adjustments):
        players, names, ids = _values_of(batch, "rating_class")
        standings.rating_class[players] = names
        steps.add(CLASS_SET, players, adjustment=ids, name=names)
    return steps


def show_converted_games(lines: Lines) -> Steps:
    steps = Steps()
    if lines.games.converted.any():
        games = lines.count(np.flatnonzero(lines.counted & lines.of_game(lines.games.converted)))
        players = np.flatnonzero(games)
        steps.add(BROUGHT_CONVERTED, players, games=games[players])
    return steps


def _batches(adjustments: list[Adjustment]) -> Iterable[list[Adjustment]]:
    """Split into batches with at most one adjustment for each player, keeping their order."""
    batches = defaultdict(list)
    seen: Counter[int] = Counter()
    for adjustment in adjustments:
        batches[seen[adjustment.player]].append(adjustment)
        seen[adjustment.player] += 1
    return batches.values()


def _values_of(batch: list[Adjustment], figure: str) -> tuple[Numbers, Numbers, Numbers]:
    """Return the players, values and ids of the adjustments that set this figure."""
    given = [each for each in batch if getattr(each, figure) is not None]
    dtype = np.object_ if figure == "rating_class" else np.int64
    return (
        np.array([each.player for each in given], np.intp),
        np.array([getattr(each, figure) for each in given], dtype),
        np.array([each.key for each in given], np.int64),
    )


def _set_ratings(
    standings: Standings, players: Numbers, ratings: Numbers, ids: Numbers, steps: Steps
) -> None:
    old = standings.rating[players]
    withdrawn = ratings == NO_RATING
    first = (old == NO_RATING) & ~withdrawn
    steps.add(RATING_WITHDRAWN, players, only=withdrawn, adjustment=ids)
    steps.add(RATING_GIVEN, players, only=first, adjustment=ids, rating=ratings)
    steps.add(
        RATING_SET, players, only=~withdrawn & ~first, adjustment=ids, old=old, rating=ratings
    )
    put_ratings(standings, players, ratings)


def put_ratings(standings: Standings, players: Numbers, ratings: Numbers) -> None:
    """Set ratings that do not follow from the games. `fill_missing_totals` must come after."""
    old, withdrawn = standings.rating[players], ratings == NO_RATING
    standings.rating[players] = ratings
    standings.rating_fraction[players] = 0
    withdraw_ratings(standings, players[withdrawn])
    standings.games[players[(old == NO_RATING) & ~withdrawn]] = UNKNOWN_GAMES
    # The old totals would bring the old provisional rating back with the next game.
    clear_totals(standings, players[ratings != old])


def _set_games(
    standings: Standings, players: Numbers, games: Numbers, ids: Numbers, steps: Steps
) -> None:
    steps.add(GAMES_SET, players, adjustment=ids, games=games)
    old = np.maximum(standings.games[players], 1)
    # The totals keep their averages, so the provisional rating still follows from them.
    for totals in (standings.opponents_total, standings.half_points):
        totals[players] = divide_half_up(totals[players] * games, old)
    standings.games[players] = games
