"""First ratings under FIDE's rules, §7.1.4 and §8.2."""

import numpy as np

from ratings.engine import first_and_last
from ratings.engine.arithmetic import Numbers, divide_half_up
from ratings.engine.columns import Flags, Period, Standings
from ratings.engine.fide import words
from ratings.engine.fide.options import FideOptions
from ratings.engine.fide.pool import STARTED, Part, add_up, month_of, read_pool, write_pool
from ratings.engine.lines import Lines
from ratings.engine.tables import difference_for, percentage
from ratings.engine.totals import show_carried
from ratings.engine.working import Steps, Working


def rate_newcomers(
    rules: FideOptions, after: Standings, unrated: Flags, period: Period, working: Working
) -> None:
    lines, steps = working.lines, working.steps
    rows = lines.counted_of(unrated)
    _leave_out_scoreless_first_events(after, lines, rows)
    rows = rows[lines.counted[rows]]
    lines.remark(rows, first_and_last.TOWARDS_FIRST)
    played = lines.count(rows)
    _let_old_games_expire(rules, after, np.flatnonzero(unrated & (after.games > 0)), period, steps)

    players = np.flatnonzero(played)
    show_carried(after, players, steps)
    sums = (
        played,
        lines.total(lines.opponent_rating[rows], rows),
        lines.total(lines.score[rows], rows),
    )
    month = month_of(period.previous_date)
    for player, *part in zip(
        players.tolist(), *(each[players].tolist() for each in sums), strict=True
    ):
        after.state[player] = write_pool([Part(month, *part)], after.state[player])
    for totals, added in zip(
        (after.games, after.opponents_total, after.half_points), sums, strict=True
    ):
        totals += added
    _give_first_ratings(rules, after, players, steps)


def _leave_out_scoreless_first_events(after: Standings, lines: Lines, rows: Numbers) -> None:
    """Leave out a newcomer's very first event if they scored nothing in it, §8.2.1."""
    fresh = (after.games == 0) & (after.state != STARTED)
    careers = lines.by_player(rows[fresh[lines.player[rows]]])
    after.state[careers.keys] = STARTED
    event = lines.games.event[careers.rows >> 1]
    first = careers.rows[event == careers.repeat(event[careers.starts])]
    blank = first[lines.total(lines.score[first], first)[lines.player[first]] == 0]
    lines.counted[blank] = False
    lines.remark(blank, words.BLANK_START)


def _let_old_games_expire(
    rules: FideOptions, after: Standings, players: Numbers, period: Period, steps: Steps
) -> None:
    """Drop pooled games that are too old, §7.1.4. Totals with no date count from this period."""
    oldest, month = month_of(period.date, rules.pool_months), month_of(period.previous_date)
    totals = (after.games, after.opponents_total, after.half_points)
    games = after.games[players]
    for player, *carried in zip(
        players.tolist(), *(column[players].tolist() for column in totals), strict=True
    ):
        parts = read_pool(after.state[player], Part(month, *carried))
        kept = [part for part in parts if part.month >= oldest]
        after.state[player] = write_pool(kept)
        if len(kept) < len(parts):
            for column, value in zip(totals, add_up(kept), strict=True):
                column[player] = value
    expired = games - after.games[players]
    steps.add(words.EXPIRED, players, only=expired > 0, months=rules.pool_months, games=expired)


def _give_first_ratings(
    rules: FideOptions, after: Standings, players: Numbers, steps: Steps
) -> None:
    players = first_and_last.with_enough_games(after, players, rules.first_games, steps)
    draws = rules.imaginary_draws
    games, points = after.games[players] + draws, after.half_points[players] + draws
    total = after.opponents_total[players] + draws * rules.imaginary_rating
    average, percent = divide_half_up(total, games), percentage(points, games)
    offset = difference_for(percent)
    result = average + offset
    steps.add(
        words.PERFORMANCE,
        players,
        draws=draws,
        imaginary=rules.imaginary_rating,
        total=total,
        games=games,
        average=average,
        points=points,
        percent=percent,
        offset=offset,
        result=result,
    )
    highest = rules.highest_first
    steps.add(words.HIGHEST_FIRST, players, only=result > highest, result=highest)
    first_and_last.give_first_ratings(after, players, result.clip(max=highest), rules.floor, steps)
