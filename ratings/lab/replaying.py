"""A list's periods rated again under other rules, from what each edition read. No database."""

from collections import deque
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from datetime import date
from typing import NamedTuple

import numpy as np

from ratings.engine.columns import GUEST, NO_RATING, Facts, Flags, Games, Ints, PastList, Standings
from ratings.engine.period import Outcome, open_list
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
    imported: bool = False
    """An earlier system made it, so `outcome` does not follow from `inputs`."""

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


class Step(NamedTuple):
    """A published date, with all that does not depend on the rules to try."""

    published: Rated
    carrier: Carrier


def steps_of(dates: Iterable[Inputs | Rated]) -> Iterator[Step]:
    """Rate each edition as it was published. An imported date comes rated."""
    last: Snapshot | None = None
    survivors: Mapping[int, int] = {}
    for each in dates:
        published = each if isinstance(each, Rated) else Rated.of(each)
        carrier = Carrier.to(published.inputs, None if published.imported else last, survivors)
        yield Step(published, carrier)
        last, survivors = published.snapshot(), carrier.survivors


def replay(
    steps: Iterable[Step],
    candidates: Sequence[Candidate],
    birth_years: BirthYears,
    start: date,
    lists_kept: int,
) -> Iterator[tuple[Rated, list[Rated]]]:
    """Yield each date from `start` on, as published and under each candidate."""
    tracks = [_Track(each, birth_years, deque(maxlen=lists_kept)) for each in candidates]
    for step in steps:
        tried = [track.follow(step, start) for track in tracks]
        if step.published.date >= start:
            yield step.published, tried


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
    birth_years: BirthYears
    lists: deque[tuple[Snapshot, _Juniors]]
    parted: bool = False

    def follow(self, step: Step, start: date) -> Rated:
        published, read = step.published, step.published.inputs
        rules = self.candidate(read.rules)
        juniors = _Juniors(read.rules, published.date, read.players, read.period.facts.junior)
        differs = self.candidate is not own_rules if published.imported else rules != read.rules
        self.parted |= published.date >= start and differs
        rated = Rated.of(self._inputs(rules, step.carrier, juniors)) if self.parted else published
        if self.parted and published.imported:
            _start_from_published(rated, published.outcome.after)
        self.lists.append((rated.snapshot(), juniors))
        return rated

    def _inputs(self, rules: RuleSet, carrier: Carrier, juniors: _Juniors) -> Inputs:
        read = carrier.read
        junior = juniors.under(rules, read.players, self.birth_years)
        facts = replace(read.period.facts, junior=junior)
        theirs, ours = (each.ages(ALL_YEARS, juniors.date) for each in (rules, read.rules))
        if not np.array_equal(theirs, ours):
            facts = replace(facts, age=rules.ages(self.birth_years(read.players), juniors.date))
        period = replace(read.period, facts=facts, games=self._games(rules, carrier))
        if not self.lists or read.is_opening:
            return replace(read, rules=rules, period=period)
        previous, _ = self.lists[-1]
        period = replace(period, new_rules=rules.is_new_after(previous.rules))
        return replace(read, rules=rules, before=carrier.before(previous), period=period)

    def _games(self, rules: RuleSet, carrier: Carrier) -> Games:
        read = carrier.read
        games, players = _with_guests_ratings_only(read.period.games), read.players
        first_day = rules.looks_back_to(games)
        if first_day is None or not self.lists:
            return games
        begun = [then.date for then, _ in self.lists if then.date <= first_day]
        past = [
            PastList(
                then.date,
                carrier.in_rows(then),
                Facts.build(len(players), junior=juniors.under(rules, players, self.birth_years)),
            )
            for then, juniors in self.lists
            if then.date >= max(begun, default=date.min)
        ]
        if read.period.continuous:
            rules = rules.without_reporting_limit()
        return _with_converted_ratings(rules.bring_ratings(games, past), read.period.games)


def _start_from_published(rated: Rated, published: Standings) -> None:
    """Give their imported standing to the players of whom these rules know nothing, in place."""
    after, period = rated.outcome.after, rated.inputs.period
    unseen = (after.rating == NO_RATING) & (after.peak_rating == NO_RATING) & (after.games == 0)
    rows = np.flatnonzero(unseen & (published.rating != NO_RATING))
    if len(rows):
        theirs = replace(period, facts=period.facts.take(rows))
        after.put(rows, open_list(rated.inputs.rules, published.take(rows), theirs).after)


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
