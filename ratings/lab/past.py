"""What the lab reads from the records: a list's imported history, its editions, and birth years."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from datetime import date, timedelta
from functools import cached_property
from itertools import chain
from typing import cast

from ratings.base.locks import consistent_read
from ratings.engine.columns import Ints
from ratings.engine.rule_set import RuleSet
from ratings.lab.imported import past_lists_from_first, read_imported
from ratings.lab.replaying import Candidate, Rated, Step, replay, steps_of
from ratings.lists.compute.fetching import OrZero, column_for, fetch_ints
from ratings.lists.compute.gathering import gather_due
from ratings.lists.compute.history import History
from ratings.lists.compute.inputs import Inputs
from ratings.lists.compute.roster import joining_days
from ratings.lists.dates import next_date
from ratings.lists.in_force import edition_on
from ratings.lists.models import Edition, EditionRecord, RatingList
from ratings.lists.openings import editions_from_opening, opening_date
from ratings.players.models import Player
from ratings.words import Refusal, say

Progress = Callable[[int, int], object]
LISTS_KEPT = 36
"""How far back a late game can find the list that was in force when it was played."""


def no_progress(done: int, total: int) -> None:
    """Ignore progress."""


def lists_kept(rule_sets: Iterable[RuleSet]) -> int:
    return LISTS_KEPT if any(rules.uses_earlier_lists for rules in rule_sets) else 1


def require_a_rating_date(rating_list: RatingList, day: date) -> None:
    if day != next_date(rating_list):
        edition_on(rating_list, day)
    if day < (opening := opening_date(rating_list) or day):
        raise Refusal(
            say("{list} opened on {day}. Choose a later date.", list=rating_list, day=opening)
        )


@dataclass(frozen=True)
class Past:
    """A list's editions, fixed when the study starts, so that a correction cannot change them."""

    editions: Sequence[Edition]
    coming: Inputs | None = None
    """A rating date after those, which is not published yet."""
    imported: RatingList | None = None
    """The list whose imported history comes before those."""

    @classmethod
    def of(cls, rating_list: RatingList, start: date = date.min) -> "Past":
        """Load the list's past. Refuse if it has no period from `start` on."""
        past = cls(editions_from_opening(rating_list))
        if past_lists_from_first(rating_list).exists():
            past = replace(past, imported=rating_list)
        dates = past.dates()
        if len(dates) < 2 and all(each.is_opening for each in past.editions):
            raise Refusal(say("{list} has no published period of games yet.", list=rating_list))
        if dates[-1] < start:
            raise Refusal(
                say(
                    "The latest list is of {last}. Start on that date or before it.", last=dates[-1]
                )
            )
        return past

    @classmethod
    def up_to(cls, rating_list: RatingList, day: date) -> "Past":
        """Load the editions up to a published rating date, or up to the next one as a draft."""
        with consistent_read():
            require_a_rating_date(rating_list, day)
            history = History(rating_list)
            editions = [each for each in history.editions() if each.rating_date.date <= day]
            if day != next_date(rating_list):
                return cls(editions)
            # A continuous list's draft takes the place of today's edition.
            editions = [each for each in editions if each.rating_date.date < day or each.is_opening]
            return cls(editions, gather_due(history, day))

    def dates(self) -> list[date]:
        """Return the published rating dates, imported ones too."""
        own = [edition.rating_date.date for edition in self.editions]
        earlier = past_lists_from_first(self.imported) if self.imported else []
        return [each.date for each in earlier if not own or each.date < own[0]] + own

    def own_rules(self) -> list[RuleSet]:
        """Return the rules of each edition or, if there is none, those of the last past list."""
        if self.imported and not self.editions:
            return [self.imported.rules_on(self.dates()[-1])]
        coming = [self.coming.rules] if self.coming else []
        return [edition.rules() for edition in self.editions] + coming

    def replay(
        self,
        candidates: Sequence[Candidate] = (),
        start: date = date.min,
        progress: Progress = no_progress,
    ) -> Iterator[tuple[Rated, list[Rated]]]:
        """Yield each rating date from `start` on, as published and under each candidate."""
        kept = lists_kept(each(rules) for rules in set(self.own_rules()) for each in candidates)
        return replay(self.steps(start, kept, progress), candidates, self.birth_years, start, kept)

    def steps(self, start: date, kept: int, progress: Progress = no_progress) -> Iterator[Step]:
        """Yield the published dates from `start` on, and at least `kept` before them."""
        earlier = sum(edition.rating_date.date < start for edition in self.editions)
        imported = None if earlier else self.imported
        needed = replace(self, editions=self.editions[max(earlier - kept, 0) :], imported=imported)
        return steps_of(needed._read(progress))

    def birth_years(self, players: Ints) -> Ints:
        """Return the players' birth years, with 0 for unknown."""
        return column_for(players, *self._births)

    @cached_property
    def _births(self) -> list[Ints]:
        return fetch_ints(Player.objects.exclude(birth_year=None), "id", OrZero("birth_year"))

    @cached_property
    def _joining_days(self) -> tuple[Ints, Ints]:
        (players,) = fetch_ints(Player.objects.order_by("id"), "id")
        return players, joining_days(players)

    def _with_joining_days(self, each: Inputs | Rated) -> Inputs | Rated:
        """Add the days of joining that the date's own rules did not need, as others may."""
        read = each.inputs if isinstance(each, Rated) else each
        if not read.rules.uses_joining_days:
            read.period.facts.joined[:] = column_for(read.players, *self._joining_days)
        return each

    def _read(self, progress: Progress) -> Iterator[Inputs | Rated]:
        editions, imported = list(self.editions), []
        if self.imported:
            opens = editions and editions[0].is_opening
            opening = Rated.of(_inputs_of(editions.pop(0))) if opens else None
            until = editions[0].rating_date.date - timedelta(days=1) if editions else date.max
            imported = read_imported(self.imported, opening, opening.date if opening else until)
        for done, each in enumerate(chain(imported, map(_inputs_of, editions))):
            progress(done, len(imported) + len(editions) + 1)
            yield self._with_joining_days(cast("Inputs | Rated", each))
        if self.coming:
            yield self._with_joining_days(self.coming)


def _inputs_of(edition: Edition) -> Inputs:
    stored = EditionRecord.objects.values_list("inputs", flat=True)
    return Inputs.from_bytes(bytes(stored.get(edition=edition)))
