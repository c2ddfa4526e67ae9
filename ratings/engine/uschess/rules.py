"""The rating system of US Chess."""

from dataclasses import dataclass, replace

import numpy as np

from ratings.engine.arithmetic import Numbers
from ratings.engine.columns import NO_RATING, Flags, Ints, Period, Standings
from ratings.engine.events.rule_set import YEARS_BACK
from ratings.engine.events.showing import ShownGames
from ratings.engine.events.waves import waves_of
from ratings.engine.lines import Lines
from ratings.engine.rule_set import RuleSet, Section
from ratings.engine.totals import COUNT_RESTARTS
from ratings.engine.uschess import words
from ratings.engine.uschess.careers import Careers
from ratings.engine.uschess.entering import enter
from ratings.engine.uschess.explanation import explain
from ratings.engine.uschess.floors import conclude
from ratings.engine.uschess.options import MOST_WEIGHT, UsChessOptions
from ratings.engine.uschess.passes import Passes
from ratings.engine.working import Steps, Working
from ratings.words import N_


@dataclass(frozen=True)
class UsChess(UsChessOptions):
    name = "uschess"
    title = N_("US Chess, event by event")
    keeps_fractions = True
    asks_peak_rating = True
    floor_step = words.FLOOR

    def rate(self, before: Standings, period: Period) -> tuple[Standings, Working]:
        after, lines, steps = before.copy(), Lines(before.rating, period.games), Steps()
        waves = list(waves_of(lines))
        players = np.flatnonzero(lines.counted_games())
        earlier = before.games[players] * (before.rating[players] == NO_RATING)
        steps.add(COUNT_RESTARTS, players, only=earlier > 0, games=earlier)
        careers, shown = Careers.of(self, before), ShownGames(lines, k_decimals=2)
        for wave in waves:
            field = enter(self, wave, careers, period, steps)
            began = period.games.event_start[wave.first_line >> 1]
            results = Passes(self, wave, field, began).rate(shown, steps)
            conclude(self, wave, field, results, careers, steps)
        shown.finish()
        careers.store(after, players)
        return after, Working(lines, steps)

    @property
    def usual_category(self) -> str:
        return self.time_control

    @property
    def uses_standard_ratings(self) -> bool:
        return self.time_control != "standard"

    @property
    def oldest_age(self) -> int:
        return self.start_rating // self.start_per_year + 1 + YEARS_BACK

    def is_established(self, standings: Standings) -> Flags:
        return standings.rated_on(self.established_games)

    def credit_for(self, ratings: Ints) -> Numbers:
        return np.full_like(ratings, max(MOST_WEIGHT, self.established_games))

    def without_floor(self) -> RuleSet:
        return replace(self, floor=0, earned_floors=False)

    def explain(self) -> list[Section]:
        return [*explain(self), *super().explain()]
