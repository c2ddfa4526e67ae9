"""Applies the floors to a wave's results, and adds the events to the members' careers."""

import numpy as np

from ratings.engine.arithmetic import Numbers
from ratings.engine.columns import MILLION
from ratings.engine.events.millionths import whole
from ratings.engine.events.showing import held_to_scale
from ratings.engine.events.waves import Wave
from ratings.engine.first_and_last import FIRST_RATING
from ratings.engine.uschess import words
from ratings.engine.uschess.careers import MIXED, Careers
from ratings.engine.uschess.entering import Field
from ratings.engine.uschess.options import BONUS_GAMES, MOST_EARNED, UsChessOptions
from ratings.engine.working import Steps

EARNED_BY_SCORE = np.array([0, 2, 4])


def conclude(
    rules: UsChessOptions,
    wave: Wave,
    field: Field,
    results: Numbers,
    careers: Careers,
    steps: Steps,
) -> None:
    earned = careers.earned[wave.player] + wave.total(EARNED_BY_SCORE[wave.score])
    earned = np.minimum(earned + (wave.games >= BONUS_GAMES), MOST_EARNED)
    had, floor = careers.floor[wave.player], np.full(len(results), rules.floor)
    if rules.earned_floors:
        floor = np.maximum(had, floor + earned if rules.floor else 0)
    raised = (results < floor * MILLION) & (floor > 0)
    wave.tell(steps, words.FLOOR, raised, old=whole(results), rating=floor)
    results = np.where(raised, floor * MILLION, results)
    results = held_to_scale(wave, steps, wave.is_member, results, lowest=1)

    listed, games = whole(results), field.games + wave.games
    wave.tell(steps, FIRST_RATING, field.is_new, rating=listed)
    has = np.maximum(had * (had <= listed), rules.floor_earned(listed, games))
    wave.tell(steps, words.FLOOR_EARNED, (has > had) & rules.earned_floors, floor=has)
    streak = (wave.half_points == 2 * wave.games).astype(np.int64) - (wave.half_points == 0)
    past = np.where((field.games == 0) | (field.past == streak), streak, MIXED)
    members = wave.player[wave.is_member]
    for column, by_seat in (
        (careers.rating, results),
        (careers.games, games),
        (careers.past, past),
        (careers.floor, has),
        (careers.earned, earned),
        (careers.peak, np.maximum(careers.peak[wave.player], listed)),
    ):
        column[members] = by_seat[wave.is_member]
