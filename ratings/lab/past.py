"""What the lab reads from the records: a list's editions, and birth years."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from datetime import date
from functools import cached_property

from ratings.base.locks import consistent_read
from ratings.engine.columns import Ints
from ratings.engine.rule_set import RuleSet
from ratings.lab.replaying import Candidate, Rated, replay
from ratings.lists.compute.fetching import OrZero, column_for, fetch_ints
from ratings.lists.compute.gathering import gather_due
from ratings.lists.compute.history import History
from ratings.lists.compute.inputs import Inputs
from ratings.lists.dates import edition_on, editions_from_opening, next_date, opening_date
from ratings.lists.models import Edition, EditionRecord, RatingList
from ratings.players.models import Player
from ratings.words import Refusal, say

Progress = Callable[[int, int], object]
LISTS_KEPT = 36
"""How far back a late game can find the list that was in force when it was played."""


def no_progress(done: int, total: int) -> None:
    """Ignore progress."""


def require_a_rating_date(rating_list: RatingList, day: date) -> None:
    if day != next_date(rating_list):
        edition_on(rating_list, day)
    if day < (opening := opening_date(rating_list) or day):
        raise Refusal(
            say("{list} opened on {day}. Choose a later date.", list=rating_list.name, day=opening)
        )


@dataclass(frozen=True)
class Past:
    """A list's editions, fixed when the study starts, so that a correction cannot change them."""

    editions: Sequence[Edition]
    coming: Inputs | None = None
    """A rating date after those, which is not published yet."""

    @classmethod
    def of(cls, rating_list: RatingList, start: date = date.min) -> "Past":
        """Load the list's editions. Refuse if no period is published from `start` on."""
        editions = editions_from_opening(rating_list)
        if not any(not each.is_opening for each in editions):
            raise Refusal(
                say("{list} has no published period of games yet.", list=rating_list.name)
            )
        if (last := editions[-1].rating_date.date) < start:
            raise Refusal(
                say("The latest list is of {last}. Start on that date or before it.", last=last)
            )
        return cls(editions)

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

    def own_rules(self) -> list[RuleSet]:
        """Return the rules of each rating date."""
        coming = [self.coming.rules] if self.coming else []
        return [edition.rules() for edition in self.editions] + coming

    def replay(
        self,
        candidates: Sequence[Candidate] = (),
        start: date = date.min,
        progress: Progress = no_progress,
    ) -> Iterator[tuple[Rated, list[Rated]]]:
        """Yield each rating date from `start` on, as published and under each candidate."""
        tried = (each(rules) for rules in set(self.own_rules()) for each in candidates)
        kept = LISTS_KEPT if any(rules.uses_earlier_lists for rules in tried) else 1
        earlier = sum(edition.rating_date.date < start for edition in self.editions)
        needed = replace(self, editions=self.editions[max(earlier - kept, 0) :])
        steps = replay(needed._read(progress), candidates, self.birth_years, start, kept)
        return (step for step in steps if step[0].date >= start)

    def birth_years(self, players: Ints) -> Ints:
        """Return the players' birth years, with 0 for unknown."""
        return column_for(players, *self._births)

    @cached_property
    def _births(self) -> list[Ints]:
        return fetch_ints(Player.objects.exclude(birth_year=None), "id", OrZero("birth_year"))

    def _read(self, progress: Progress) -> Iterator[Inputs]:
        stored = EditionRecord.objects.values_list("inputs", flat=True)
        for done, edition in enumerate(self.editions):
            progress(done, len(self.editions) + 1)
            yield Inputs.from_bytes(bytes(stored.get(edition=edition)))
        if self.coming:
            yield self.coming
