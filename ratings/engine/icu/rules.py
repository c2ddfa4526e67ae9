"""The rating system of the Irish Chess Union, in version 3 of its algorithm."""

from dataclasses import dataclass

import numpy as np

from ratings.engine.arithmetic import Numbers
from ratings.engine.columns import (
    HIGHEST_COMPUTED_RATING,
    NO_RATING,
    Flags,
    Ints,
    Period,
    Standings,
)
from ratings.engine.events.millionths import whole
from ratings.engine.events.rule_set import YEARS_BACK
from ratings.engine.events.showing import ShownGames, held_to_scale
from ratings.engine.events.waves import waves_of
from ratings.engine.first_and_last import FIRST_RATING
from ratings.engine.icu import words
from ratings.engine.icu.careers import Careers, mark_full, marked_full
from ratings.engine.icu.explanation import explain
from ratings.engine.icu.options import IcuOptions
from ratings.engine.icu.rating import RatedWave, rate_wave
from ratings.engine.icu.showing import show_games, show_steps
from ratings.engine.lines import Lines
from ratings.engine.rule_set import Section
from ratings.engine.totals import COUNT_RESTARTS
from ratings.engine.working import Steps, Working
from ratings.words import N_


@dataclass(frozen=True)
class Icu(IcuOptions):
    name = "icu"
    title = N_("Irish Chess Union, event by event")
    uses_joining_days = True

    def rate(self, before: Standings, period: Period) -> tuple[Standings, Working]:
        after, lines, steps = before.copy(), Lines(before.rating, period.games), Steps()
        careers, shown = Careers.of(before, period), ShownGames(lines, k_decimals=0)
        careers.drop_adjusted(before, period, before_games=True)
        started = careers.rating[:-1].copy()
        lifted = np.flatnonzero(started != before.rating)
        for wave in waves_of(lines):
            rated = rate_wave(self, wave, careers, period)
            show_games(rated, shown)
            show_steps(self, rated, steps)
            self._conclude(rated, careers, steps)
        shown.finish()

        listed = np.maximum(careers.rating, max(self.floor_on(period.date), 1))
        after.rating[:] = (listed * careers.is_rated)[:-1]
        after.games[:], after.peak_rating[:] = careers.games[:-1], careers.peak[:-1]
        touched = (lines.counted_games() > 0) | (after.rating != before.rating)
        opening, old = Steps(), before.rating[lifted]
        opening.add(words.WORKING, lifted, only=touched[lifted], old=old, rating=started[lifted])
        low = np.flatnonzero(touched & (after.rating != careers.rating[:-1]))
        steps.add(words.FLOOR, low, old=careers.rating[low], rating=after.rating[low])
        careers.drop_adjusted(after, period, before_games=False)
        careers.write(self, after, period.date)
        return after, Working(lines, Steps(opening + steps))

    def _conclude(self, rated: RatedWave, careers: Careers, steps: Steps) -> None:
        """Add a wave's results to the members' careers."""
        wave, counts = rated.wave, rated.counts & rated.wave.is_member
        rating = whole(held_to_scale(wave, steps, counts, rated.result, -HIGHEST_COMPUTED_RATING))
        earlier, first = careers.games[wave.player], counts & ~rated.was_rated
        games = earlier * rated.was_rated + wave.games
        wave.tell(steps, FIRST_RATING, first, rating=rating)
        wave.tell(steps, COUNT_RESTARTS, first & (earlier > 0), games=earlier)
        now_full = counts & ~rated.is_full & (games >= self.full_games)
        wave.tell(steps, words.NOW_FULL, now_full, games=games)
        players = wave.player[counts]
        careers.is_rated[players] = True
        careers.rating[players], careers.games[players] = rating[counts], games[counts]
        careers.peak[players] = np.maximum(careers.peak[players], rating[counts])

    def admit(self, standings: Standings, period: Period) -> Steps:
        """Put marks and days of joining in the states, so that an opening list has them too."""
        if not period.new_rules:
            mark_full(self, standings)
        if not len(period.games):
            Careers.of(standings, period).write(self, standings, period.date)
        return Steps()

    @property
    def oldest_age(self) -> int:
        return self.adult_age + YEARS_BACK

    def is_established(self, standings: Standings) -> Flags:
        is_full = (standings.games >= self.full_games) | marked_full(standings)
        return (standings.rating > NO_RATING) & is_full

    def credit_for(self, ratings: Ints) -> Numbers:
        return np.full_like(ratings, self.full_games)

    def explain(self) -> list[Section]:
        return [*explain(self), *super().explain()]
