"""FIDE's rule set: its options, joined to the modules that rate and explain."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date, timedelta

import numpy as np

from ratings.engine.arithmetic import Numbers
from ratings.engine.columns import NO_RATING, Flags, Games, Ints, PastList, Period, Standings
from ratings.engine.fide import earlier_lists
from ratings.engine.fide.explanation import explain
from ratings.engine.fide.options import FideOptions
from ratings.engine.fide.rating import rate
from ratings.engine.rule_set import Section
from ratings.engine.working import Working
from ratings.words import N_


@dataclass(frozen=True)
class Fide(FideOptions):
    name = "fide"
    title = N_("FIDE's rating regulations")
    calendar = "monthly"
    keeps_state = True
    asks_peak_rating = True

    def rate(self, before: Standings, period: Period) -> tuple[Standings, Working]:
        return rate(self, before, period)

    @property
    def whole_event_days(self) -> int:
        """§7.1.3: only an event of over 30 days reports its results month by month."""
        return self.long_event_days

    @property
    def lists_to_report_in(self) -> int:
        return self.report_within_lists

    @property
    def usual_category(self) -> str:
        return self.time_control

    def is_junior(self, birth_years: Ints, day: date) -> Flags:
        # The list of 1 January rates December's games, with the K of December's list.
        year = (day - timedelta(1)).year
        return (birth_years > 0) & (year - birth_years <= self.junior_age)

    def looks_back_to(self, games: Games) -> date | None:
        days = earlier_lists.deciding_days(self, games)
        return date.fromordinal(max(int(days.min()), 1)) if len(days) else None

    def bring_ratings(self, games: Games, past: Sequence[PastList]) -> Games:
        return earlier_lists.bring_ratings(self, games, past)

    @property
    def lowest_rating(self) -> int:
        return self.floor

    def keeps_totals(self, standings: Standings) -> Flags:
        return standings.rating == NO_RATING

    def credit_for(self, ratings: Ints) -> Numbers:
        return np.full_like(ratings, self.newcomer_games)

    def explain(self) -> list[Section]:
        return explain(self) + super().explain()
