"""Rates a wave of events: performances, changes, bonuses, and the changes again."""

from dataclasses import dataclass

import numpy as np

from ratings.engine.arithmetic import Numbers
from ratings.engine.columns import MILLION, NO_RATING, Flags, Period
from ratings.engine.events.millionths import change, expected
from ratings.engine.events.rule_set import years_and_days
from ratings.engine.events.waves import Wave
from ratings.engine.icu.bonuses import Bonuses, values_with_bonuses
from ratings.engine.icu.careers import Careers
from ratings.engine.icu.options import JUNIOR, NEW_MEMBER, OTHER, TOP, IcuOptions
from ratings.engine.icu.performances import Performances


@dataclass(frozen=True)
class RatedWave:
    """By seat, but for `seen` and `expected`, which are by line. Ratings are in millionths."""

    wave: Wave
    old: Numbers
    was_rated: Flags
    is_full: Flags
    reason: Numbers
    k: Numbers
    first_gain: Numbers
    bonuses: Bonuses
    seen: Numbers
    expected: Numbers
    gain: Numbers
    performances: Performances
    is_refused: Flags

    @property
    def counts(self) -> Flags:
        return self.performances.is_known & ~self.is_refused

    @property
    def result(self) -> Numbers:
        by_k = self.old + self.gain + self.bonuses.points * MILLION
        return np.where(self.is_full, by_k, self.performances.value)


def rate_wave(rules: IcuOptions, wave: Wave, careers: Careers, period: Period) -> RatedWave:
    was_rated = careers.is_rated[wave.player]
    games = careers.games[wave.player] * was_rated
    is_full = careers.marked_full[wave.player] | (games >= rules.full_games)
    is_fixed = is_full | (wave.reported > NO_RATING)
    old = (careers.rating[wave.player] + wave.reported) * MILLION
    reason = _reasons_for_k(rules, wave, careers, period)
    k = np.array([rules.k_top, rules.k_junior, rules.k_new_member, rules.k])[reason] * is_full

    performances = Performances.blank(wave, is_fixed, old, games)
    is_refused = performances.settle(old, np.ones_like(is_fixed))
    values = np.where(is_fixed, old, performances.value)
    seen = values[wave.opponent]
    expects = expected(wave.repeat(old) - seen)
    first_gain = gain = change(k, wave.half_points, wave.total(expects))
    bonuses = Bonuses.of(rules, wave, reason, old, gain, performances.value)
    if bonuses.points.any():
        seen, values = values_with_bonuses(wave, old, k, gain, bonuses.points, values)
        expects = expected(wave.repeat(old) - seen)
        gain = change(k, wave.half_points, wave.total(expects))
        again = wave.any_in_event(bonuses.points > 0) & ~is_refused
        is_refused = is_refused | performances.settle(values, again)
        values = np.where(is_fixed, values, performances.value)
        seen = np.where(wave.repeat(is_full), seen, values[wave.opponent])
    return RatedWave(
        *(wave, old, was_rated, is_full, reason, k, first_gain, bonuses),
        *(seen, expects, gain, performances, is_refused),
    )


def _reasons_for_k(rules: IcuOptions, wave: Wave, careers: Careers, period: Period) -> Numbers:
    began, joined = period.games.event_start[wave.first_line >> 1], careers.joined[wave.player]
    (year, day), (year_joined, day_joined) = years_and_days(began), years_and_days(joined)
    # The federation counts the difference in years, plus that in the day of the year ÷ 366.
    years = np.maximum(year - year_joined - (day < day_joined), 0)
    reasons = np.full(len(began), OTHER)
    reasons[(joined > 0) & (years < rules.new_member_years)] = NEW_MEMBER
    reasons[rules.ages_on(period, wave.player, began) < rules.adult_age] = JUNIOR
    reasons[careers.rating[wave.player] >= rules.top_rating] = TOP
    return reasons
