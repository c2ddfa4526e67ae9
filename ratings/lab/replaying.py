"""A list's periods rated again under other rules, from what each edition read. No database."""

from collections import deque
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from datetime import date
from typing import NamedTuple

import numpy as np

from ratings.engine.columns import GUEST, NO_RATING, Facts, Flags, Games, Ints, PastList
from ratings.engine.period import Outcome
from ratings.engine.rule_set import RuleSet
from ratings.lab.carrying import Carrier
from ratings.lists.compute.computing import rate
from ratings.lists.compute.fetching import column_for
from ratings.lists.compute.history import Snapshot
from ratings.lists.compute.inputs import Inputs

Candidate = Callable[[RuleSet], RuleSet]
"""Maps the list's own rules on a rating date to the rules to try in their place."""
BirthYears = Callable[[Ints], Ints]
ALL_YEARS = np.arange(1800, 2201, dtype=np.int32)


@dataclass(frozen=True)
class Rated:
    """One rating date under one set of rules."""

    inputs: Inputs
    outcome: Outcome

    @classmethod
    def of(cls, inputs: Inputs) -> "Rated":
        return cls(inputs, rate(inputs))

    @property
    def date(self) -> date:
        return self.inputs.period.date

    @property
    def ratings(self) -> Ints:
        return self.outcome.after.rating

    def snapshot(self) -> Snapshot:
        return Snapshot(self.date, self.inputs.rules, self.inputs.players, self.outcome.after)


def own_rules(rules: RuleSet) -> RuleSet:
    return rules


def always(rules: RuleSet) -> Candidate:
    return lambda own: rules


def replay(
    editions: Iterable[Inputs],
    candidates: Sequence[Candidate],
    birth_years: BirthYears,
    start: date,
    lists_kept: int,
) -> Iterator[tuple[Rated, list[Rated]]]:
    """Yield each date as published and under each candidate, which applies from `start`."""
    carrier = Carrier()
    tracks = [_Track(each, carrier, birth_years, deque(maxlen=lists_kept)) for each in candidates]
    for inputs in editions:
        published = Rated.of(inputs)
        if tracks:
            carrier.advance(inputs, published.snapshot())
        yield published, [track.follow(published, start) for track in tracks]


class _Juniors(NamedTuple):
    """The junior flags that an edition stored."""

    rules: RuleSet
    date: date
    players: Ints
    flags: Flags

    def under(self, rules: RuleSet, players: Ints, birth_years: BirthYears) -> Flags:
        """Use the stored flags if both rules define juniors alike: birth years may have changed."""
        theirs, ours = (each.is_junior(ALL_YEARS, self.date) for each in (rules, self.rules))
        if np.array_equal(theirs, ours):
            return column_for(players, self.players, self.flags).astype(np.bool_)
        return rules.is_junior(birth_years(players), self.date)


@dataclass
class _Track:
    """One candidate's lists, each made from the one before."""

    candidate: Candidate
    carrier: Carrier
    birth_years: BirthYears
    lists: deque[tuple[Snapshot, _Juniors]]
    parted: bool = False

    def follow(self, published: Rated, start: date) -> Rated:
        read = published.inputs
        rules = self.candidate(read.rules)
        juniors = _Juniors(read.rules, published.date, read.players, read.period.facts.junior)
        self.parted |= published.date >= start and rules != read.rules
        rated = Rated.of(self._inputs(rules, read, juniors)) if self.parted else published
        self.lists.append((rated.snapshot(), juniors))
        return rated

    def _inputs(self, rules: RuleSet, read: Inputs, juniors: _Juniors) -> Inputs:
        junior = juniors.under(rules, read.players, self.birth_years)
        facts = replace(read.period.facts, junior=junior)
        period = replace(read.period, facts=facts, games=self._games(rules, read))
        if not self.lists:
            return replace(read, rules=rules, period=period)
        previous, _ = self.lists[-1]
        period = replace(period, new_rules=rules.is_new_after(previous.rules))
        return replace(read, rules=rules, before=self.carrier.before(previous), period=period)

    def _games(self, rules: RuleSet, read: Inputs) -> Games:
        games, players = _with_guests_ratings_only(read.period.games), read.players
        first_day = rules.looks_back_to(games)
        if first_day is None or not self.lists:
            return games
        begun = [then.date for then, _ in self.lists if then.date <= first_day]
        past = [
            PastList(
                then.date,
                self.carrier.in_rows(then),
                Facts.build(len(players), junior=juniors.under(rules, players, self.birth_years)),
            )
            for then, juniors in self.lists
            if then.date >= max(begun, default=date.min)
        ]
        if read.period.continuous:
            rules = rules.without_reporting_limit()
        return _with_converted_ratings(rules.bring_ratings(games, past), read.period.games)


def _with_converted_ratings(games: Games, read: Games) -> Games:
    """Copy the converted ratings from the edition's stored games (`read`)."""
    white, black = (read.converted & (each > 0) for each in (read.white_rating, read.black_rating))
    return replace(
        games,
        white_rating=np.where(white, read.white_rating, games.white_rating),
        black_rating=np.where(black, read.black_rating, games.black_rating),
    )


def _with_guests_ratings_only(games: Games) -> Games:
    """Clear the ratings and K that members' games took from the published lists."""
    no_k = np.zeros(len(games), np.int32)
    return replace(
        games,
        white_rating=np.where(games.white == GUEST, games.white_rating, NO_RATING),
        black_rating=np.where(games.black == GUEST, games.black_rating, NO_RATING),
        white_k=no_k,
        black_k=no_k,
    )
