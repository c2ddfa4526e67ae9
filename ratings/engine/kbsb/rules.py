"""The two Belgian rule sets: as written, and as the federation applied them."""

from dataclasses import dataclass, replace

import numpy as np

from ratings.engine.arithmetic import Numbers, divide_half_up
from ratings.engine.columns import GUEST, NO_RATING, UNKNOWN_GAMES, Flags, Ints, Period, Standings
from ratings.engine.kbsb import words
from ratings.engine.kbsb.counting import Counting, performance, raise_to_floor
from ratings.engine.kbsb.explanation import explain
from ratings.engine.kbsb.options import KbsbOptions
from ratings.engine.lines import Lines
from ratings.engine.options import GAMES
from ratings.engine.rule_set import RuleSet, Section
from ratings.engine.tables import show_elo_changes
from ratings.engine.working import Steps, Working
from ratings.words import N_


@dataclass(frozen=True)
class Kbsb(KbsbOptions):
    name = "kbsb"
    title = N_("Belgian chess rules (KBSB/FRBE), as written")
    more_games_rank_first = True
    floor_step = words.FLOOR
    recalculation_step = words.RATED_AGAIN

    def rate(self, before: Standings, period: Period) -> tuple[Standings, Working]:
        working = Working(Lines(before.rating, period.games))
        counting = Counting(self, before, working)
        counting.count()
        after, lines = counting.after, working.lines
        start = after.rating.astype(np.int64)
        games_before = np.maximum(before.games, self.established_games)
        played = np.maximum(after.games - games_before, 0)
        first_k = self.k(games_before + 1, start)

        change = lines.total(_changes(self, lines, start, first_k, counting.number))
        result = divide_half_up(100 * start + change, 100)
        players = np.flatnonzero(played)
        old, change = start[players], change[players]
        working.steps.add(
            words.SUM,
            players,
            old=old,
            change=change,
            exact=100 * old + change,
            result=result[players],
        )
        if self.split_at_edge:
            crossed = (self.band(result) != self.band(start)) & (after.games > self.later_games)
            result[crossed] = _split_at_edge(self, crossed, start, result, first_k, working)
        moved = np.abs(result - start) > self.recalculation_change
        again = moved & (played > self.recalculation_games)
        result[again] = _rate_again(self, again, start, result, working)

        after.rating[players] = working.steps.on_scale(players, result[players])
        raise_to_floor(self, after, np.flatnonzero(self.is_established(after)), working.steps)
        return after, Working(lines, working.steps, after.games - before.games)

    def keeps_totals(self, standings: Standings) -> Flags:
        return ~self.is_established(standings)

    def without_floor(self) -> RuleSet:
        return replace(self, floor=0)

    def without_recalculation(self) -> RuleSet:
        return replace(self, recalculation_games=GAMES[1])

    def passes_on(self, standings: Standings) -> Flags:
        return ~self.is_established(standings) & self.count_new_opponents

    def credit_for(self, ratings: Ints) -> Numbers:
        level = np.searchsorted([self.credit_middle_from, self.credit_high_from], ratings, "right")
        credit = np.array([self.credit_low, self.credit_middle, self.credit_high])
        return np.maximum(credit, self.established_games)[level]

    def admit(self, standings: Standings, period: Period) -> Steps:
        """Start unrated members, and others who play, from an outside rating, art. 10 c."""
        facts, games, steps = period.facts, period.games, Steps()
        outside = facts.fide_rating + facts.national_rating > NO_RATING
        waiting = outside & (standings.rating == NO_RATING)
        if (waiting & ~facts.member).any():
            present = facts.member.copy()
            for side in (games.white, games.black):
                present[side[side != GUEST]] = True
            waiting &= present
        for kind, ratings in (
            (words.FROM_FIDE, facts.fide_rating),
            (words.FROM_ABROAD, facts.national_rating),
        ):
            rows = np.flatnonzero(waiting & (ratings > NO_RATING) & (standings.rating == NO_RATING))
            standings.rating[rows] = ratings[rows]
            standings.games[rows] = UNKNOWN_GAMES
            steps.add(kind, rows, rating=ratings[rows])
        standings.games[(standings.rating > NO_RATING) & (standings.games == 0)] = UNKNOWN_GAMES
        return steps

    def explain(self) -> list[Section]:
        return explain(self) + super().explain()


@dataclass(frozen=True)
class KbsbPractice(Kbsb):
    name = "kbsb-practice"
    preset_of = "kbsb"
    title = N_("Belgian chess rules, as the federation's own program applied them")

    edge_in_higher_band: bool = True
    split_at_edge: bool = True
    floor_start_value: bool = False
    keep_nearer_result: bool = True
    count_new_opponents: bool = True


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
