"""FIDE's rule set: which games count, and the changes of rated players."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from datetime import date, timedelta

import numpy as np

from ratings.engine.arithmetic import Numbers, divide_half_away
from ratings.engine.columns import (
    HIGHEST_COMPUTED_RATING,
    NO_RATING,
    TOO_LATE,
    Flags,
    Games,
    Ints,
    PastList,
    Period,
    Standings,
)
from ratings.engine.fide import earlier_lists, words
from ratings.engine.fide.explanation import explain
from ratings.engine.fide.newcomers import rate_newcomers
from ratings.engine.fide.options import FideOptions
from ratings.engine.first_and_last import withdraw_under
from ratings.engine.lines import Lines, across, pair
from ratings.engine.rule_set import Section
from ratings.engine.tables import show_elo_changes
from ratings.engine.working import Steps, Working
from ratings.words import N_


@dataclass(frozen=True)
class Fide(FideOptions):
    name = "fide"
    title = N_("FIDE's rating regulations")
    calendar = "monthly"
    keeps_state = True
    asks_peak_rating = True

    def rate(self, before: Standings, period: Period) -> tuple[Standings, Working]:
        start = self.playing_ratings(before, period.facts)
        after, lines, steps = before.copy(), Lines(start, period.games), Steps()
        _leave_out(self, lines, period)
        rate_newcomers(self, after, start == NO_RATING, period, Working(lines, steps))

        played = lines.counted_games()
        players = np.flatnonzero((start > NO_RATING) & (played > 0))
        old = start[players]
        borrowed = before.rating[players] == NO_RATING
        steps.add(words.FROM_STANDARD, players, only=borrowed, rating=old)
        rated = lines.counted & lines.of_player(start > NO_RATING)
        _remark_on_ratings(lines, rated, start != before.rating)
        k = _k(self, self.k_cases(before, period.facts), rated, lines, steps)
        k = _limit_k(self, k, played * (start > NO_RATING), lines, steps)
        exact = lines.total(show_elo_changes(lines, rated, k, _cap(self, lines)))[players]
        change = divide_half_away(exact, 100)
        steps.add(words.SUM, players, old=old, exact=exact, change=change, result=old + change)
        after.rating[players] = steps.on_scale(players, old + change)
        after.games[players] += played[players]
        after.state[after.rating > NO_RATING] = ""
        withdraw_under(after, self.floor, steps)
        return after, Working(lines, steps, played)

    @property
    def whole_event_days(self) -> int:
        """§7.1.3: only an event of over 30 days reports its results month by month."""
        return self.long_event_days

    @property
    def lists_to_report_in(self) -> int:
        return self.report_within_lists

    def without_reporting_limit(self) -> "Fide":
        return replace(self, report_within_lists=0)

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


def _leave_out(rules: FideOptions, lines: Lines, period: Period) -> None:
    games = period.games
    lines.leave_out(lines.of_game(games.white_k == TOO_LATE), words.REPORTED_LATE)
    lines.leave_out_unrated_opponents()
    if games.in_match.any():
        unrated = across(lines.opponent_rating == NO_RATING)
        lines.leave_out(lines.of_game(games.in_match) & unrated, words.UNRATED_MATCH)
        if not rules.rate_decided_matches:
            lines.leave_out(_after_the_decision(lines, period), words.DECIDED_MATCH)
    if rules.time_control != "standard":
        own, other = lines.own_rating, lines.opponent_rating
        mismatch = (own > NO_RATING) & (np.abs(own - other) >= rules.mismatch_gap)
        mismatch &= np.maximum(own, other) > rules.mismatch_rating
        in_force = lines.of_game(games.day >= rules.mismatch_since.toordinal())
        lines.leave_out(mismatch & in_force, words.MISMATCH)


def _after_the_decision(lines: Lines, period: Period) -> Flags:
    """Flag lines played after a match was decided, if the whole match lies in this period."""
    games = period.games
    whole = games.in_match & (games.event_start >= period.previous_date.toordinal())
    whole &= games.event_end <= period.last_day.toordinal()
    matches = lines.by_player_and_event(
        np.flatnonzero(lines.of_game(whole) & (lines.player != lines.guest))
    )
    lead = lines.score[matches.rows] - 1
    lead = np.cumsum(lead) - lead
    lead -= matches.repeat(lead[matches.starts])
    decided = np.zeros_like(lines.counted)
    decided[matches.rows] = np.abs(lead) > matches.repeat(matches.sizes) - matches.positions()
    return decided


def _remark_on_ratings(lines: Lines, rated: Flags, borrowing: Flags) -> None:
    brought = pair(lines.games.white_k, lines.games.black_k) > 0
    if borrowing.any():
        rows = np.flatnonzero(rated & ~brought & across(lines.of_player(borrowing)))
        lines.remark(rows, words.STANDARD_OPPONENT)
    lines.remark(np.flatnonzero(rated & brought), words.EARLIER_LIST)


def _k(rules: FideOptions, cases: Numbers, rated: Flags, lines: Lines, steps: Steps) -> Numbers:
    """Return K for each line, and add a step with the reason for it, §8.3.3."""
    listed, brought = rules.k_of_cases(cases), pair(lines.games.white_k, lines.games.black_k)
    players = np.flatnonzero(lines.total(rated & (brought == 0)))
    for case, kind in enumerate(words.K_REASONS):
        steps.add(
            kind,
            players,
            only=cases[players] == case,
            k=listed[players],
            top=rules.top_rating,
            junior=rules.junior_rating,
            games=rules.newcomer_games,
        )
    return np.where(brought > 0, brought, lines.of_player(listed))


def _limit_k(
    rules: FideOptions, k: Numbers, played: Numbers, lines: Lines, steps: Steps
) -> Numbers:
    most = (rules.k_limit // np.maximum(played, 1)).astype(np.int32)
    limited = np.minimum(k, lines.of_player(most))
    players = np.unique(lines.player[lines.counted & (limited < k)])
    steps.add(words.K_LIMITED, players, limit=rules.k_limit, games=played[players], k=most[players])
    return limited


def _cap(rules: FideOptions, lines: Lines) -> Numbers | int:
    """Return the largest difference that counts, which depends on one's own rating, §8.3.1."""
    if rules.time_control != "standard":
        return rules.cap
    lifted = lines.of_game(
        earlier_lists.first_days(lines.games) >= rules.uncapped_since.toordinal()
    )
    lifted &= lines.own_rating >= rules.uncapped_rating
    return np.where(lifted, np.int32(HIGHEST_COMPUTED_RATING), np.int32(rules.cap))
