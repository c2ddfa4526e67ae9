"""What each seat brings to an event: a career, a guest's rating or a newcomer's start."""

from dataclasses import dataclass

import numpy as np

from ratings.engine.arithmetic import Numbers
from ratings.engine.columns import MILLION, NO_RATING, Flags, Period
from ratings.engine.events.waves import Wave
from ratings.engine.uschess import words
from ratings.engine.uschess.careers import Careers
from ratings.engine.uschess.options import UsChessOptions
from ratings.engine.working import Steps


@dataclass(frozen=True)
class Field:
    """By seat."""

    old: Numbers
    games: Numbers
    past: Numbers
    is_fixed: Flags
    """A guest with a rating, which the event does not move."""
    is_new: Flags


def enter(
    rules: UsChessOptions, wave: Wave, careers: Careers, period: Period, steps: Steps
) -> Field:
    old, games = careers.rating[wave.player] + wave.reported * MILLION, careers.games[wave.player]
    is_new = old == NO_RATING
    if is_new.any():
        starts, games[is_new] = _starts(rules, wave.part(is_new), period, steps)
        old[is_new] = starts * MILLION
    return Field(old, games, careers.past[wave.player], wave.reported > NO_RATING, is_new)


def _starts(
    rules: UsChessOptions, new: Wave, period: Period, steps: Steps
) -> tuple[Numbers, Numbers]:
    """Return the newcomers' starting ratings, and the games that those bring."""
    facts, starts = period.facts, np.zeros(len(new.player), np.int64)
    sources = [(words.FROM_STANDARD, facts.standard_rating)]
    if rules.outside_ratings:
        sources += [
            (words.FROM_FIDE, facts.fide_rating),
            (words.FROM_NATIONAL, facts.national_rating),
        ]
    for kind, ratings in sources:
        waiting = new.is_member & (starts == NO_RATING)
        starts[waiting] = ratings[new.player[waiting]]
        new.tell(steps, kind, waiting & (starts > 0), start=starts, games=rules.borrowed_games)
    borrowed = starts > NO_RATING
    ages = rules.ages_on(period, new.player, period.games.event_end[new.first_line >> 1])
    starts = np.where(borrowed, starts, rules.start_at(ages))
    young = ~borrowed & (starts < rules.start_rating)
    new.tell(steps, words.STARTS_BY_AGE, young, start=starts, points=rules.start_per_year)
    new.tell(steps, words.STARTS_AS_ADULT, ~borrowed & ~young, start=starts)
    return starts, borrowed * rules.borrowed_games
