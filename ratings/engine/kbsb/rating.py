"""A period under the Belgian rules: the changes of art. 10 f, and what can overrule them."""

import numpy as np

from ratings.engine.arithmetic import Numbers, divide_half_up
from ratings.engine.columns import Flags, Games, Standings
from ratings.engine.kbsb import words
from ratings.engine.kbsb.counting import Counting, performance, raise_to_floor
from ratings.engine.kbsb.options import KbsbOptions
from ratings.engine.lines import Lines
from ratings.engine.tables import show_elo_changes
from ratings.engine.working import Working


def rate(rules: KbsbOptions, before: Standings, games: Games) -> tuple[Standings, Working]:
    working = Working(Lines(before.rating, games))
    counting = Counting(rules, before, working)
    counting.count()
    after, lines = counting.after, working.lines
    start = after.rating.astype(np.int64)
    games_before = np.maximum(before.games, rules.established_games)
    played = np.maximum(after.games - games_before, 0)
    first_k = rules.k(games_before + 1, start)

    change = lines.total(_changes(rules, lines, start, first_k, counting.number))
    result = divide_half_up(100 * start + change, 100)
    players = np.flatnonzero(played)
    old, change = start[players], change[players]
    working.steps.add(
        words.SUM, players, old=old, change=change, exact=100 * old + change, result=result[players]
    )
    if rules.split_at_edge:
        crossed = (rules.band(result) != rules.band(start)) & (after.games > rules.later_games)
        result[crossed] = _split_at_edge(rules, crossed, start, result, first_k, working)
    moved = np.abs(result - start) > rules.recalculation_change
    again = moved & (played > rules.recalculation_games)
    result[again] = _rate_again(rules, again, start, result, working)

    after.rating[players] = working.steps.on_scale(players, result[players])
    raise_to_floor(rules, after, np.flatnonzero(rules.is_established(after)), working.steps)
    return after, Working(lines, working.steps, after.games - before.games)


def _changes(
    rules: KbsbOptions, lines: Lines, start: Numbers, first_k: Numbers, number: Numbers
) -> Numbers:
    """Return each line's change in hundredths, art. 10 f."""
    k, rated = lines.of_player(first_k), lines.counted.copy()
    rows = np.flatnonzero(number > 0)
    rated[rows] = later = number[rows] > rules.established_games
    rows = rows[later]
    lines.own_rating[rows] = own = start[lines.player[rows]]
    k[rows] = rules.k(number[rows], own)
    return show_elo_changes(lines, rated, k, rules.cap)


def _rated_lines(lines: Lines, players: Flags) -> Numbers:
    return np.flatnonzero(lines.of_player(players) & lines.has_figures)


def _split_at_edge(
    rules: KbsbOptions,
    who: Flags,
    start: Numbers,
    result: Numbers,
    first_k: Numbers,
    working: Working,
) -> Numbers:
    """Recompute the part of a change that lies beyond a band's edge with the new band's K."""
    lines, old, k_before = working.lines, start[who], first_k[who].astype(np.int64)
    rows = _rated_lines(lines, who)
    surplus = lines.total(50 * lines.score[rows] - lines.figures["expected"][rows], rows)[who]
    left = rules.band(old)
    entered = left + np.sign(result[who] - old)
    edge = np.where(np.minimum(left, entered) == 0, rules.low_edge, rules.high_edge)
    k_after = rules.k_of_band(entered)
    beyond = (surplus * k_before + 100 * (old - edge)) * k_after
    split = edge + divide_half_up(beyond, 100 * k_before)
    working.steps.add(
        words.SPLIT,
        np.flatnonzero(who),
        old=old,
        edge=edge,
        surplus=surplus,
        k_before=k_before,
        k_after=k_after,
        result=split,
    )
    return split


def _rate_again(
    rules: KbsbOptions, who: Flags, start: Numbers, result: Numbers, working: Working
) -> Numbers:
    """Rate these players' games again as a performance, art. 10 g."""
    lines, steps, players = working.lines, working.steps, np.flatnonzero(who)
    old, summed, rows = start[who], result[who], _rated_lines(lines, who)
    games = lines.count(rows)[who]
    steps.add(words.RATED_AGAIN, players, games=games, change=summed - old)
    total = lines.total(lines.opponent_rating[rows], rows)[who]
    points = lines.total(lines.score[rows], rows)[who]
    again = performance(rules, players, games, total, points, steps)
    if not rules.keep_nearer_result:
        return again
    kept = np.where(np.abs(again - old) < np.abs(summed - old), again, summed)
    steps.add(words.NEARER_KEPT, players, old=old, summed=summed, performance=again, result=kept)
    return kept
