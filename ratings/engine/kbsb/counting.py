"""Which games count, their numbers in each career, and the performances of art. 10 e."""

import numpy as np

from ratings.engine.arithmetic import Numbers, divide_half_up, group_by
from ratings.engine.columns import NO_RATING, Standings
from ratings.engine.kbsb import words
from ratings.engine.kbsb.options import KbsbOptions
from ratings.engine.lines import across
from ratings.engine.tables import difference_for, percentage
from ratings.engine.totals import add_to_totals, show_carried
from ratings.engine.working import Steps, Working


def performance(
    rules: KbsbOptions,
    players: Numbers,
    games: Numbers,
    total: Numbers,
    points: Numbers,
    steps: Steps,
) -> Numbers:
    """Compute performances, art. 10 e. `total` sums opponents' ratings; `points` is in halves."""
    average = divide_half_up(total, games)
    percent = percentage(points, games).clip(rules.lowest_percentage, rules.highest_percentage)
    offset = difference_for(percent)
    result = average + offset
    sums = {"games": games, "total": total, "points": points}
    steps.add(
        words.PERFORMANCE,
        players,
        **sums,
        average=average,
        percent=percent,
        offset=offset,
        result=result,
    )
    return steps.on_scale(players, result)


def raise_to_floor(rules: KbsbOptions, after: Standings, players: Numbers, steps: Steps) -> None:
    low = players[after.rating[players] < rules.floor]
    steps.add(words.FLOOR, low, old=after.rating[low], rating=rules.floor)
    after.rating[low] = rules.floor


class Counting:
    """Counts the period's games into `after`, and rates newcomers by their performance.

    The ratings that it leaves in `after` are those from which the changes of art. 10 f start.
    """

    def __init__(self, rules: KbsbOptions, before: Standings, working: Working) -> None:
        self.rules, self.before, self.after = rules, before, before.copy()
        self.lines, self.steps = working.lines, working.steps
        self.new = ~rules.is_established(before)
        self.number = np.zeros(len(self.lines.player), np.int32)
        """Each line's game number in the player's career, or 0 where it cannot affect K."""

    def count(self) -> None:
        lines, rules, games = self.lines, self.rules, self.before.games
        against_new = lines.leave_out(across(lines.of_player(self.new)), words.NOT_ESTABLISHED)
        lines.leave_out_unrated_opponents()
        own_lines = lines.count()
        show_carried(self.before, np.flatnonzero(self.new & (own_lines > 0)), self.steps)

        in_order = self.new.copy()
        for last in (rules.early_games, rules.later_games):
            in_order |= (games < last) & (games + own_lines > last)
        self.after.games[:] += (own_lines - lines.count(np.flatnonzero(~lines.counted))) * ~in_order
        self._count_in_order(lines.counted_of(in_order))
        established = self._establish(np.flatnonzero(self.new))
        if rules.count_new_opponents:
            self._count_new_opponents(against_new, established)
        self._rate_provisionally(np.flatnonzero(self.new & (self.after.games > games)))

    def _count_in_order(self, rows: Numbers) -> None:
        careers, games = self.lines.by_player(rows), self.after.games
        numbers = careers.repeat(games[careers.keys] + 1) + careers.positions()
        self.number[careers.rows] = numbers
        games[careers.keys] += careers.sizes
        early = careers.rows[numbers <= self.rules.established_games]
        add_to_totals(self.after, self.lines, early)
        self.lines.remark(early, words.IN_PERFORMANCE)

    def _establish(self, players: Numbers) -> Numbers:
        """Establish the newcomers who now have enough games, and return them."""
        rules, after = self.rules, self.after
        established = players[self.new[players] & (after.games[players] >= rules.established_games)]
        games = np.maximum(self.before.games[established], rules.established_games)
        self._compute_performance(established, games)
        if rules.floor_start_value:
            raise_to_floor(rules, after, established, self.steps)
        self.steps.add(
            words.ESTABLISHED, established, games=games, rating=after.rating[established]
        )
        self.new[established] = False
        return established

    def _count_new_opponents(self, rows: Numbers, established: Numbers) -> None:
        """Count the games against newly established players, until no more become established."""
        lines = self.lines
        waiting = group_by(lines.player[rows ^ 1], rows)
        group_of = np.full(len(self.after), -1)
        group_of[waiting.keys] = np.arange(len(waiting.keys))
        while len(groups := (found := group_of[established])[found >= 0]):
            rows = np.sort(waiting.rows_of(groups))
            lines.counted[rows] = True
            lines.opponent_rating[rows] = self.after.rating[lines.player[rows ^ 1]]
            lines.remark(rows, words.NEW_OPPONENT)
            self._count_in_order(rows)
            players = lines.player[rows]
            established = self._establish(np.unique(players[self.new[players]]))

    def _rate_provisionally(self, players: Numbers) -> None:
        games, needed = self.after.games[players], self.rules.provisional_games
        enough = (games >= needed) | (self.before.rating[players] > NO_RATING)
        self.steps.add(words.TOO_FEW, players, only=~enough, games=games, needed=needed)
        self._compute_performance(players[enough], games[enough])

    def _compute_performance(self, players: Numbers, games: Numbers) -> None:
        after = self.after
        total, points = after.opponents_total[players], after.half_points[players]
        after.rating[players] = rating = performance(
            self.rules, players, games, total, points, self.steps
        )
        first = self.before.rating[players] == NO_RATING
        self.steps.add(words.FIRST_RATING, players, only=first, rating=rating)
