"""Glicko-2: a period is rated at once, and each rating carries its own uncertainty."""

from dataclasses import dataclass

import numpy as np

from ratings.engine.arithmetic import Numbers, divide_half_up, in_hundredths, round_half_up
from ratings.engine.columns import (
    BILLION,
    HIGHEST_DEVIATION,
    HIGHEST_VOLATILITY,
    MILLION,
    NO_RATING,
    UNKNOWN_GAMES,
    Flags,
    Period,
    Standings,
)
from ratings.engine.glicko import formulas, words
from ratings.engine.glicko.estimates import Estimates, days_passed, stamp, variance_of
from ratings.engine.glicko.explanation import explain
from ratings.engine.glicko.options import (
    DAYS_A_PERIOD,
    GlickoOptions,
)
from ratings.engine.glicko.results import Results
from ratings.engine.lines import Lines
from ratings.engine.rule_set import Section
from ratings.engine.working import Steps, Working
from ratings.words import N_

ONE_GAME = 400
"""About the deviation of what a single game says of a player."""


@dataclass(frozen=True)
class Work:
    """A period while it is being rated. The arrays have one value for each player."""

    before: Standings
    period: Period
    lines: Lines
    steps: Steps
    now: Estimates
    played: Numbers
    days: Numbers


@dataclass(frozen=True)
class Glicko2(GlickoOptions):
    name = "glicko2"
    title = N_("Glicko-2")
    calendar = "monthly"
    takes_any_scoring = True
    keeps_state = keeps_fractions = keeps_deviations = True

    def rate(self, before: Standings, period: Period) -> tuple[Standings, Working]:
        lines, rated = Lines(before.rating, period.games), before.rating > NO_RATING
        played, now = lines.count(np.flatnonzero(lines.one_per_game())), Estimates.of(before)
        days = days_passed(before, period) * rated
        work = Work(before, period, lines, Steps(), now, played, days)
        self._start(work, np.flatnonzero(~rated & (played > 0)))
        results = Results(self, lines, now)
        listed, active = np.flatnonzero(rated | (played > 0)), np.flatnonzero(played)
        self._let_time_pass(work, listed, results)
        self._weigh_games(work, active, results)
        self._expect_gains(work, active)

        after = before.copy()
        after.games[:] += played
        now.store_uncertainty(after, listed)
        self._store_ratings(work, active, after)
        stamp(after, period)
        return after, Working(lines, work.steps, played)

    def _start(self, work: Work, new: Numbers) -> None:
        self._place_newcomers(work, new)
        work.now.variance[new] = variance_of(self.start_deviation)
        work.now.volatility[new] = float(self.start_volatility)
        first = round_half_up(work.now.rating[new])
        work.steps.add(words.STARTS, new, rating=first, deviation=self.start_deviation)

    def _place_newcomers(self, work: Work, new: Numbers) -> None:
        work.now.rating[new] = self.start_rating

    def _let_time_pass(self, work: Work, players: Numbers, results: Results) -> None:
        """Find the new volatilities, and let the deviations grow by them."""
        now, period_days = work.now, self.period_days or DAYS_A_PERIOD * work.period.continuous
        periods = work.days / period_days if period_days else np.ones(len(work.days))
        if self.tau:
            rows = np.flatnonzero((work.played > 0) & (periods > 0) & (now.volatility > 0))
            given = now.volatility, now.variance, results.information, results.surplus, periods
            volatility, variance, information, surplus, length = (each[rows] for each in given)
            volatility = formulas.new_volatility(
                volatility, variance, information, surplus, length, float(self.tau)
            )
            now.volatility[rows] = np.minimum(volatility, HIGHEST_VOLATILITY)
        old = now.deviation(players)
        grown = now.variance + periods * now.volatility * now.volatility
        np.minimum(
            grown, variance_of(self.highest_deviation or HIGHEST_DEVIATION), out=now.variance
        )
        work.steps.add(
            words.DAYS_PASS if period_days else words.PERIOD_PASSES,
            players,
            only=periods[players] > 0,
            days=work.days[players],
            volatility=round_half_up(now.volatility[players], 6),
            old=round_half_up(old, 2),
            deviation=round_half_up(now.deviation(players), 2),
        )

    def _weigh_games(self, work: Work, players: Numbers, results: Results) -> None:
        now = work.now
        now.variance[players] = formulas.narrowed(now.variance, results.information)[players]
        results.show(now.variance)
        old, change = (
            now.rating[players],
            (formulas.SCALE * now.variance * results.surplus)[players],
        )
        now.rating[players] += change
        work.steps.add(words.NARROWS, players, deviation=round_half_up(now.deviation(players), 2))
        work.steps.add(
            words.SUM,
            players,
            old=in_hundredths(old),
            change=round_half_up(change, 2),
            exact=in_hundredths(now.rating[players]),
        )

    def _expect_gains(self, work: Work, players: Numbers) -> None:
        """Plain Glicko-2 expects nobody to improve."""

    def _store_ratings(self, work: Work, players: Numbers, after: Standings) -> None:
        parts = np.rint(work.now.rating[players] * MILLION).astype(np.int64)
        results = divide_half_up(parts, MILLION)
        after.rating[players] = ratings = work.steps.on_scale(players, results)
        after.rating_fraction[players] = (parts - results * MILLION) * (ratings == results)
        deviation = divide_half_up(after.deviation[players], MILLION)
        work.steps.add(words.ROUNDED, players, rating=ratings, deviation=deviation)
        provisional = ~self.is_established(after)[players]
        work.steps.add(
            words.PROVISIONAL, players, only=provisional, limit=self.provisional_deviation
        )

    def complete(self, standings: Standings) -> Steps:
        steps, rated = Steps(), standings.rating > NO_RATING
        first_volatility = max(int(self.start_volatility * BILLION), 1)
        standings.volatility[rated & (standings.volatility == 0)] = first_volatility
        players = np.flatnonzero(rated & (standings.deviation == 0))
        games = standings.games[players]
        known = 1 / self.start_deviation**2 + np.maximum(games, 0) / ONE_GAME**2
        by_games = round_half_up(1 / np.sqrt(known)) * (games != UNKNOWN_GAMES)
        deviation = np.maximum(by_games, self.imported_deviation)
        standings.deviation[players] = deviation * MILLION
        steps.add(words.DEVIATION_GIVEN, players, deviation=deviation)
        return steps

    def is_established(self, standings: Standings) -> Flags:
        certain = divide_half_up(standings.deviation, MILLION) < self.provisional_deviation
        return (standings.rating > NO_RATING) & certain

    def may_rank(self, standings: Standings) -> Flags:
        return self.is_established(standings) | self.rank_provisional

    def expected_score(self, difference: Numbers) -> Numbers:
        return formulas.expected(difference, np.ones(1))

    def explain(self) -> list[Section]:
        return [*explain(self), *super().explain()]
