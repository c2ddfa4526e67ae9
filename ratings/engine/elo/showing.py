"""Puts the games and the days of `elo` on the sheets."""

import numpy as np

from ratings.engine.arithmetic import Numbers, group_by
from ratings.engine.columns import HIGHEST_COMPUTED_RATING, NO_RATING
from ratings.engine.elo import words
from ratings.engine.elo.days import PlayerDays
from ratings.engine.elo.expectation import POINT, expectations, times_rounded
from ratings.engine.lines import Lines, across
from ratings.engine.working import Steps


def show_games(
    lines: Lines, days: PlayerDays, old: Numbers, k: Numbers, points_for_a_win: int
) -> None:
    """Show each game with the ratings and the K of its day."""
    lines.own_rating[days.lines.rows] = days.lines.repeat(old)
    # An unplayed game has no day's rating to show.
    lines.own_rating[lines.of_game(~lines.games.played)] = NO_RATING
    lines.opponent_rating = across(lines.own_rating)
    k_of_line = np.zeros(len(lines.player), np.int64)
    k_of_line[days.lines.rows] = days.lines.repeat(k)
    difference = lines.own_rating - lines.opponent_rating
    surplus = lines.score * np.int64(POINT // 2) - expectations()[difference]
    lines.show(
        lines.counted,
        {"expected": 4, "k": 1, "change": 2},
        difference=difference,
        expected=times_rounded(expectations(), 10_000 * points_for_a_win)[difference],
        k=k_of_line * (10 // points_for_a_win),
        change=times_rounded(surplus, 100 * k_of_line),
    )


def show_days(
    steps: Steps, days: PlayerDays, old: Numbers, surplus: Numbers, k: Numbers, floor: int
) -> Numbers:
    """Add a step for each player's day, and return the rating after it."""
    change = times_rounded(surplus, k)
    # 7.496 shows as 7.49, since 7.50 would seem to round to 8.
    exact = np.minimum(times_rounded(surplus, 100 * k), 100 * change + 49)
    result = old + change
    raised = np.maximum(result, floor) if floor else result
    new = np.clip(raised, 1, HIGHEST_COMPUTED_RATING)
    sums = {"day": days.day, "old": old, "exact": exact, "change": change, "result": result}
    # A sheet has its steps in the order of adding, so each day that ends at a limit closes a batch.
    batches = group_by(days.earlier((new != result).astype(np.int64)))
    for rows in np.split(batches.rows, batches.starts[1:]):
        players, low = days.player[rows], raised[rows] != result[rows]
        steps.add(words.DAY_SUM, players, **{name: each[rows] for name, each in sums.items()})
        steps.add(words.FLOOR, players, only=low, old=result[rows], rating=floor)
        steps.on_scale(players, raised[rows])
    return new
