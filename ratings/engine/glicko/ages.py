"""Glicko-2 in which the start, the uncertainty and the expected gain depend on age."""

from dataclasses import dataclass
from datetime import date

import numpy as np

from ratings.engine.arithmetic import Numbers, in_hundredths, round_half_up
from ratings.engine.columns import MILLION, NO_RATING, UNKNOWN_AGE, Flags, Ints, Period, Standings
from ratings.engine.glicko import words
from ratings.engine.glicko.age_options import AgeOptions
from ratings.engine.glicko.estimates import variance_of
from ratings.engine.glicko.results import Results, ratings_by_line
from ratings.engine.glicko.rules import Work
from ratings.engine.lines import Lines
from ratings.engine.portable import exact_totals
from ratings.engine.working import Figures
from ratings.words import N_

DAYS_A_YEAR = 365.25


@dataclass(frozen=True)
class Glicko2Age(AgeOptions):
    name = "glicko2-age"
    title = N_("Glicko-2 that knows ages")

    @property
    def oldest_age(self) -> int:
        # One more than counts, since the list of 1 January rates the year before.
        return (self.senior_age if self.senior_loss else self.adult_age) + 1

    def ages(self, birth_years: Ints, day: date) -> Ints:
        ages = super().ages(birth_years, day)
        if self.senior_loss:
            ages[(ages > self.adult_age) & (ages < self.senior_age)] = self.adult_age + 1
        return ages

    def passes_on(self, standings: Standings) -> Flags:
        return (standings.rating == NO_RATING) & (self.opponents_share > 0)

    def _youth(self, period: Period, players: Numbers) -> Numbers:
        years_to_go = self.adult_age - _ages(period, players)
        youth = np.clip(years_to_go / max(self.adult_age - self.young_age, 1), 0, 1)
        return youth * (period.facts.age[players] != UNKNOWN_AGE)

    def _place_newcomers(self, work: Work, new: Numbers) -> None:
        """Start from the age. Two newcomers who meet see each other at that figure."""
        lines, ratings, youth = work.lines, work.now.rating, self._youth(work.period, new)
        ratings[new] = start = np.maximum(self.start_rating - self.young_start * youth, 1)
        work.steps.add(words.START_BY_AGE, new, only=youth > 0, start=round_half_up(start))
        if not (self.opponents_share and len(new)):
            return
        rows = lines.counted_of(work.before.rating == NO_RATING)
        opponents = ratings_by_line(self, lines, ratings, rows ^ 1)
        # In thousands, so that the sum stays within what `exact_totals` can hold.
        average = 1000 * exact_totals(lines, opponents / 1000, rows)[new] / lines.count(rows)[new]
        ratings[new] += (average - start) * self.opponents_share / 100
        work.steps.add(
            words.START_BY_OPPONENTS,
            new,
            share=self.opponents_share,
            start=round_half_up(start),
            average=round_half_up(average),
        )

    def _let_time_pass(self, work: Work, players: Numbers, results: Results) -> None:
        now, youth = work.now, self._youth(work.period, players)
        old, years = now.deviation(players), work.days[players] / DAYS_A_YEAR
        now.variance[players] += variance_of(self.young_deviation) * youth * years
        work.steps.add(
            words.YOUTH_WIDENS,
            players,
            only=youth * years > 0,
            youth=round_half_up(youth, 2),
            old=round_half_up(old, 2),
            deviation=round_half_up(now.deviation(players), 2),
        )
        super()._let_time_pass(work, players, results)

    def _expect_gains(self, work: Work, players: Numbers) -> None:
        steps, youth, games = work.steps, self._youth(work.period, players), work.played[players]
        days = self._days_of_play(work.lines, work.before.last_played, players)
        known = work.period.facts.age[players] != UNKNOWN_AGE
        senior = known & (_ages(work.period, players) >= self.senior_age) & (self.senior_loss > 0)
        change = (youth * self.young_gain - senior * self.senior_loss) * days / DAYS_A_YEAR
        change += youth * float(self.young_game_gain) * games
        old = work.now.rating[players]
        work.now.rating[players] += change
        figures: Figures = {
            "youth": round_half_up(youth, 2),
            "games": games,
            "days": days,
            "per_game": int(self.young_game_gain * MILLION),
            "per_year": self.young_gain,
            "old": in_hundredths(old),
            "change": round_half_up(change, 2),
            "exact": in_hundredths(work.now.rating[players]),
        }
        steps.add(words.YOUTH_GAINS, players, only=youth > 0, **figures)
        steps.add(words.SENIOR_LOSES, players, only=senior, **figures)
        steps.add(words.ADULT, players, only=known & (youth == 0) & ~senior)
        steps.add(words.AGE_UNKNOWN, players, only=~known)

    def _days_of_play(self, lines: Lines, last_played: Ints, players: Numbers) -> Numbers:
        """Count the days from the last game rated before to the last one now.

        So no day counts twice, and the sum over the years is the same on every calendar.
        """
        rows = np.flatnonzero(lines.counted)
        owners, days = lines.player[rows], lines.games.day[rows >> 1]
        first = np.full(lines.guest, date.max.toordinal(), np.int32)
        last = np.zeros(lines.guest, np.int32)
        np.minimum.at(first, owners, days)
        np.maximum.at(last, owners, days)
        since = np.where(last_played, np.maximum(last_played, first - self.longest_break), first)
        return np.maximum(last - since, 0)[players]


def _ages(period: Period, players: Numbers) -> Numbers:
    """Return the ages reached in the year of the period's last day."""
    return period.facts.age[players] - (period.date.year - period.last_day.year)
