"""The two Belgian rule sets: as written, and as the federation applied them."""

from dataclasses import dataclass, replace

import numpy as np

from ratings.engine.arithmetic import Numbers
from ratings.engine.columns import GUEST, NO_RATING, UNKNOWN_GAMES, Flags, Ints, Period, Standings
from ratings.engine.kbsb import words
from ratings.engine.kbsb.explanation import explain
from ratings.engine.kbsb.options import KbsbOptions
from ratings.engine.kbsb.rating import rate
from ratings.engine.options import GAMES
from ratings.engine.rule_set import RuleSet, Section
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
        return rate(self, before, period.games)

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
