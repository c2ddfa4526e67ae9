"""Game counts, and the totals of opponents' ratings and points behind a provisional rating."""

import numpy as np

from ratings.engine.arithmetic import Numbers
from ratings.engine.codes import HALVES, StepKind
from ratings.engine.columns import NO_RATING, UNKNOWN_GAMES, Standings
from ratings.engine.lines import Lines
from ratings.engine.rule_set import RuleSet
from ratings.engine.working import Steps
from ratings.words import N_

CREDITED = StepKind(
    "credited",
    N_("The rating of {rating} came with no game count, so {games} games are credited."),
)
TAKEN_AS_DRAWS = StepKind(
    "taken_as_draws",
    N_("The earlier games ({games}) are taken as draws against {rating}."),
)
COUNT_RESTARTS = StepKind(
    "count_restarts",
    N_("The earlier games ({games}) came with no rating or results, so the count starts again."),
)
CARRIED = StepKind(
    "carried",
    N_("Carried from earlier lists: games {games}, opponents' ratings {total}, points {points}."),
    points=HALVES,
)
CARRIED_IN_DRAUGHTS = StepKind("carried_draughts", CARRIED.sentence)


def fill_missing_totals(rules: RuleSet, standings: Standings) -> Steps:
    """Fill in the game counts and totals that these rules need, in place.

    They can be missing after an import, an adjustment or a change of rules. No rating changes.
    """
    steps = rules.complete(standings)
    rated = standings.rating > NO_RATING
    unknown = standings.games == UNKNOWN_GAMES
    standings.games[unknown] = 0
    rows = np.flatnonzero(unknown & rated)
    standings.games[rows] = credit = rules.credit_for(standings.rating[rows])
    steps.add(CREDITED, rows, only=credit > 0, rating=standings.rating[rows], games=credit)

    needed = rules.keeps_totals(standings) & (standings.games > 0)
    clear_totals(standings, ~needed)
    rows = np.flatnonzero(needed & (standings.opponents_total == 0))
    rating, games = standings.rating[rows], standings.games[rows]
    steps.add(TAKEN_AS_DRAWS, rows, only=rated[rows], rating=rating, games=games)
    steps.add(COUNT_RESTARTS, rows, only=~rated[rows], games=games)
    standings.games[rows] = standings.half_points[rows] = games * rated[rows]
    standings.opponents_total[rows] = games * rating
    np.minimum(standings.half_points, 2 * standings.games, out=standings.half_points)
    return steps


def show_carried(
    standings: Standings, players: Numbers, steps: Steps, kind: StepKind = CARRIED
) -> None:
    """Add a step that shows the totals which these players carry from earlier lists."""
    games = standings.games[players]
    total, points = standings.opponents_total[players], standings.half_points[players]
    steps.add(kind, players, only=games > 0, games=games, total=total, points=points)


def add_to_totals(standings: Standings, lines: Lines, rows: Numbers) -> None:
    np.add.at(standings.opponents_total, lines.player[rows], lines.opponent_rating[rows])
    np.add.at(standings.half_points, lines.player[rows], lines.score[rows])


def clear_totals(standings: Standings, players: Numbers) -> None:
    standings.opponents_total[players] = 0
    standings.half_points[players] = 0


def withdraw_ratings(standings: Standings, players: Numbers) -> None:
    """Reset these players to newcomers, with no rating and no games."""
    standings.rating[players] = NO_RATING
    standings.games[players] = 0
    standings.rating_class[players] = ""
    standings.state[players] = ""
    standings.rating_fraction[players] = 0
    standings.deviation[players] = standings.volatility[players] = 0
    clear_totals(standings, players)
