"""Who has a standing on a rating date, and what is known of them on that day."""

from collections.abc import Collection
from dataclasses import dataclass, replace
from datetime import date
from functools import cached_property
from typing import Any

import numpy as np
from django.db.models import F, QuerySet

from ratings.engine.columns import NO_RATING, Facts, Flags, Ints, Standings
from ratings.engine.rule_set import RuleSet
from ratings.lists.compute.fetching import Ordinal, OrZero, column_for, fetch_ints, locate
from ratings.lists.compute.history import Snapshot
from ratings.lists.compute.inputs import Inputs
from ratings.lists.models import Edition, EditionRecord, Entry, RatingList
from ratings.players.merged_records import final_merges
from ratings.players.models import Membership, OutsideRating, Player

FIDE_SOURCES = {"rapid": OutsideRating.Source.FIDE_RAPID, "blitz": OutsideRating.Source.FIDE_BLITZ}


@dataclass(frozen=True)
class Roster:
    """Everyone who has been a member by the day, or has a standing from before it."""

    rating_list: RatingList
    day: date
    only: Collection[int] | None
    players: Ints
    clubs: Ints
    member: Flags
    joined: Flags
    """False where an opening list gave a standing to someone who is still a guest."""
    merges: dict[int, int]

    @classmethod
    def on(
        cls,
        rating_list: RatingList,
        day: date,
        carried: Ints,
        only: Collection[int] | None = None,
    ) -> "Roster":
        begun = _of(Membership.objects.begun_by(day), only)
        owners, clubs, ends = fetch_ints(begun, "player_id", OrZero("club_id"), Ordinal("end"))
        merges = final_merges(only)
        survivors = [merges[key] for key in np.intersect1d(carried, list(merges)).tolist()]
        everyone = np.unique(np.concatenate([owners, carried, np.array(survivors, np.int32)]))
        players = everyone[~np.isin(everyone, list(merges))].astype(np.int32)
        current = (ends == 0) | (ends >= day.toordinal())
        return cls(
            rating_list,
            day,
            only,
            players,
            clubs=column_for(players, owners[current], clubs[current]),
            member=column_for(players, owners[current], 1).astype(np.bool_),
            joined=column_for(players, owners, 1).astype(np.bool_),
            merges=merges,
        )

    def rows_of(self, keys: Ints) -> tuple[Ints, Flags]:
        """Return each player's row, and whether they have joined."""
        rows, found = locate(self.players, keys)
        found[found] = self.joined[rows[found]]
        return rows, found

    def standings_in(self, snapshot: Snapshot | None) -> Standings:
        """Return everyone's standing on that list. An unrated survivor takes the merged one's."""
        if snapshot is None:
            return Standings.build(len(self.players))
        standings = snapshot.standings_for(self.players)
        sources, had = locate(snapshot.players, np.array(list(self.merges), np.int32))
        targets, has = locate(self.players, np.array(list(self.merges.values()), np.int32))
        merged = snapshot.standings
        for source, target in zip(sources[had & has], targets[had & has], strict=True):
            knows_more = merged.rating[source] or merged.games[source] > standings.games[target]
            if standings.rating[target] == NO_RATING and knows_more:
                standings.put(target, merged, source)
        return standings

    def facts(self, rules: RuleSet, previous_date: date, *, opens: bool = False) -> Facts:
        """Return the day's facts. With `opens`, an opening list is being made for the day."""
        facts = Facts.build(
            len(self.players),
            member=self.member,
            standard_rating=self._standard_ratings(previous_date),
            **self._by_age(rules, self.day),
        )
        if rules.uses_joining_days:
            joined = joining_days(self.players, self.only)
            facts.joined[:] = joined * (joined != self.day.toordinal()) if opens else joined
        if rules.scoring != "chess":
            return facts
        return replace(
            facts,
            fide_rating=self._outside_ratings(fide_source(self.rating_list)),
            national_rating=self._outside_ratings(OutsideRating.Source.NATIONAL),
        )

    def facts_then(self, rules: RuleSet, day: date) -> Facts:
        """Return the facts of an earlier rating date that rating a late game needs."""
        return Facts.build(
            len(self.players),
            standard_rating=self._standard_ratings(self.rating_list.calendar.before(day)),
            **self._by_age(rules, day),
        )

    def _by_age(self, rules: RuleSet, day: date) -> dict[str, Any]:
        """Return the facts that follow from birth years.

        An erased player keeps those that the date's edition stored, so that no figure changes.
        """
        if not rules.uses_birth_years:
            return {}
        people = _of(Player.objects.all(), self.only, "id")
        keys, years, erased = fetch_ints(people, "id", OrZero("birth_year"), "erased")
        years = column_for(self.players, keys, years)
        facts: dict[str, Any] = {
            "junior": rules.is_junior(years, day),
            "age": rules.ages(years, day),
        }
        if erased.any() and (read := self._stored_inputs(day)):
            forgotten, stored = column_for(self.players, keys, erased), read.period.facts.columns()
            for name, column in facts.items():
                then = column_for(self.players, read.players, stored[name])
                facts[name] = np.where(forgotten, then, column)
        return facts

    def _stored_inputs(self, day: date) -> Inputs | None:
        record = EditionRecord.objects.filter(
            edition__current_for__rating_list=self.rating_list, edition__current_for__date=day
        ).first()
        return Inputs.from_bytes(bytes(record.inputs)) if record else None

    def _outside_ratings(self, source: str) -> Ints:
        known = OutsideRating.objects.filter(source=source, known_from__lte=self.day)
        oldest_first = _of(known, self.only).order_by(F("known_from"))
        return column_for(self.players, *fetch_ints(oldest_first, "player_id", "rating"))

    def _standard_ratings(self, previous_date: date) -> Ints | int:
        in_force = [edition for day, edition in self._standard_editions if day <= previous_date]
        if not in_force:
            return NO_RATING
        entries = _of(Entry.objects.filter(edition=in_force[-1]), self.only)
        return column_for(self.players, *fetch_ints(entries, "player_id", OrZero("rating")))

    @cached_property
    def _standard_editions(self) -> list[tuple[date, int]]:
        """Return the standard list's editions, read once so that a correction cannot mix in."""
        standard_list = self.rating_list.standard_list
        if standard_list is None:
            return []
        editions = Edition.objects.of(standard_list).current()
        return list(editions.values_list("rating_date__date", "pk"))


def joining_days(players: Ints, only: Collection[int] | None = None) -> Ints:
    """Return the first day of each player's earliest membership, or 0 if it is not known.

    The date of an opening list is not known to be one: members who come with no date get it.
    """
    owners, starts = fetch_ints(_of(Membership.objects.all(), only), "player_id", Ordinal("start"))
    openings = Edition.objects.filter(is_opening=True).values_list("rating_date__date", flat=True)
    starts[np.isin(starts, [day.toordinal() for day in openings])] = 0
    latest_first = np.argsort(-starts)
    return column_for(players, owners[latest_first], starts[latest_first])


def fide_source(rating_list: RatingList) -> str:
    """Return which of FIDE's three ratings belongs to the list's category."""
    return FIDE_SOURCES.get(rating_list.category_id, OutsideRating.Source.FIDE)


def _of(rows: QuerySet[Any], only: Collection[int] | None, field: str = "player") -> QuerySet[Any]:
    return rows if only is None else rows.filter(**{f"{field}__in": only})
