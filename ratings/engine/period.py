"""The engine's entry points: rate one period, or open a list, under any rule set."""

from dataclasses import dataclass, replace

import numpy as np

from ratings.engine import listing
from ratings.engine.adjustments import adjust_classes, adjust_figures, show_converted_games
from ratings.engine.arithmetic import Numbers
from ratings.engine.columns import NO_RATING, Facts, Games, Ints, Period, Standings
from ratings.engine.foreign import give_fide_ratings
from ratings.engine.lines import Lines
from ratings.engine.rule_set import RuleSet
from ratings.engine.totals import clear_totals, fill_missing_totals
from ratings.engine.working import Steps, Working


@dataclass(frozen=True)
class Outcome:
    after: Standings
    rank: Ints
    """0 for a player who is not ranked."""
    period_games: Ints
    working: Working
    scoring: str

    def touched(self) -> dict[str, Ints]:
        """Map the code of each step that has a label to the players to whom it applied."""
        fired: dict[str, list[Numbers]] = {}
        for step in self.working.steps:
            if step.kind.label:
                fired.setdefault(step.kind.code, []).append(step.players)
        return {
            code: np.unique(np.concatenate(rows)).astype(np.int32) for code, rows in fired.items()
        }


def rate_period(rules: RuleSet, before: Standings, period: Period) -> Outcome:
    """Apply the adjustments and rate the games, then set statuses, classes and ranks."""
    early = [each for each in period.adjustments if each.before_games]
    late = [each for each in period.adjustments if not each.before_games]

    start, steps = _prepare_standings(rules, before, period)
    steps += adjust_figures(rules, start, early)
    steps += adjust_classes(start, early)
    if rules.class_month:
        listing.give_missing_classes(rules, start)

    after, working = rules.rate(start, period)
    played = working.lines.counted_games() if working.played is None else working.played
    clear_totals(after, ~rules.keeps_totals(after))
    steps += show_converted_games(working.lines)
    steps += working.steps

    steps += give_fide_ratings(rules, after, period.facts, played=played > 0)
    steps += adjust_figures(rules, after, late)
    listing.record_peaks(after)
    listing.record_last_games(after, working.lines)
    listing.assume_last_played(rules, after, period.previous_date)
    steps += listing.set_status(rules, after, period.date, played=played > 0)
    steps += listing.set_classes(rules, after, period)
    steps += adjust_classes(after, late)
    rank = listing.ranks(rules, after, period.facts)
    working = Working(working.lines, steps)
    return Outcome(after, rank, played.astype(np.int32), working, rules.scoring)


def open_list(rules: RuleSet, imported: Standings, period: Period) -> Outcome:
    """Make the first list from imported figures, without rating any game."""
    period = replace(period, games=Games.build(0))
    opening, steps = _prepare_standings(rules, imported, period)
    no_games = np.zeros(len(opening), np.int32)
    listing.record_peaks(opening)
    listing.assume_last_played(rules, opening, period.date)
    steps += listing.set_status(rules, opening, period.date, played=no_games > 0)
    listing.give_missing_classes(rules, opening)
    rank = listing.ranks(rules, opening, period.facts)
    working = Working(Lines(opening.rating, period.games), steps)
    return Outcome(opening, rank, no_games, working, rules.scoring)


def list_order(outcome: Outcome, facts: Facts) -> Ints:
    """Sort the members' rows as the list shows them."""
    return listing.in_order(outcome.rank, outcome.after, facts)


def _prepare_standings(rules: RuleSet, given: Standings, period: Period) -> tuple[Standings, Steps]:
    standings = given.copy()
    if not rules.keeps_state:
        standings.state[:] = ""
    rated = standings.rating > NO_RATING
    standings.rating_fraction[:] *= rated & rules.keeps_fractions
    for column in (standings.deviation, standings.volatility):
        column *= rated & rules.keeps_deviations
    listing.record_peaks(standings)
    steps = rules.admit(standings, period)
    steps += fill_missing_totals(rules, standings)
    return standings, steps
