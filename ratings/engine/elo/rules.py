"""Plain Elo, for a club. Days are rated in order, so the calendar does not change the figures."""

from dataclasses import dataclass, replace

import numpy as np

from ratings.engine.arithmetic import Numbers
from ratings.engine.columns import NO_RATING, Flags, Ints, Period, Standings
from ratings.engine.elo import words
from ratings.engine.elo.days import PlayerDays, rate_days
from ratings.engine.elo.expectation import SCALE
from ratings.engine.elo.options import EloOptions
from ratings.engine.elo.showing import show_days, show_games
from ratings.engine.lines import Lines
from ratings.engine.rule_set import RuleSet, Section
from ratings.engine.working import Steps, Working
from ratings.words import N_, Message, say


@dataclass(frozen=True)
class Elo(EloOptions):
    name = "elo"
    title = N_("Plain Elo, day by day")
    calendar = "monthly"
    takes_any_scoring = True
    floor_step = words.FLOOR

    def rate(self, before: Standings, period: Period) -> tuple[Standings, Working]:
        after, lines, steps = before.copy(), Lines(before.rating, period.games), Steps()
        days, one_per_game = PlayerDays.of(lines), lines.one_per_game()
        played = lines.count(np.flatnonzero(one_per_game))
        after.games[:] += played
        self._start(after, played > 0, steps)
        lines.own_rating[lines.own_rating == NO_RATING] = self.start_rating

        k = np.full(len(days.player), self.k)
        if self.k_newcomer:
            games = before.games[days.player] + days.earlier(days.lines.total(one_per_game))
            k[games < self.newcomer_games] = self.k_newcomer
        old, surplus = rate_days(after.rating, lines, days, k, max(self.floor, 1))
        show_games(lines, days, old, k, points_for_a_win=2 if self.scoring == "draughts" else 1)
        new = show_days(steps, days, old, surplus, k, self.floor)
        # A peak between two lists counts too, or it would depend on the calendar.
        np.maximum.at(after.peak_rating, days.player, new.astype(np.int32))

        waiting = np.flatnonzero((played > 0) & ~self.may_rank(after))
        steps.add(words.NO_RANK_YET, waiting, games=after.games[waiting], needed=self.rank_games)
        return after, Working(lines, steps, played)

    def _start(self, standings: Standings, playing: Flags, steps: Steps) -> None:
        """Give newcomers the first rating, and raise ratings that came in under the floor."""
        new = np.flatnonzero((standings.rating == NO_RATING) & playing)
        standings.rating[new] = self.start_rating
        steps.add(words.STARTS, new, rating=self.start_rating)
        low = np.flatnonzero((standings.rating > NO_RATING) & (standings.rating < self.floor))
        steps.add(words.FLOOR, low, old=standings.rating[low], rating=self.floor)
        standings.rating[low] = self.floor

    @property
    def _established_games(self) -> int:
        return max(self.rank_games, self.newcomer_games if self.k_newcomer else 0)

    def is_established(self, standings: Standings) -> Flags:
        return standings.rated_on(self._established_games)

    def may_rank(self, standings: Standings) -> Flags:
        return standings.games >= self.rank_games

    def credit_for(self, ratings: Ints) -> Numbers:
        return np.full_like(ratings, self._established_games)

    def passes_on(self, standings: Standings) -> Flags:
        return np.ones(len(standings), np.bool_)

    def expected_score(self, difference: Numbers) -> Numbers:
        return 1 / (1 + 10 ** (-difference / SCALE))

    def without_floor(self) -> RuleSet:
        return replace(self, floor=0)

    def explain(self) -> list[Section]:
        return [*words.explain(self), *super().explain()]

    def _explain_ranking(self) -> list[Message]:
        needed = say("You have a rank once you have {games} rated games.", games=self.rank_games)
        return [*[needed] * (self.rank_games > 1), *super()._explain_ranking()]
