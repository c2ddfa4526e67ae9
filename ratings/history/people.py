"""Who has, or had, each id and name."""

from bisect import bisect_left
from collections import defaultdict
from collections.abc import Collection, Iterable
from datetime import date, timedelta
from functools import cached_property

import numpy as np
from django.db.models import F, Q

from ratings.base.bulk import batches, fetch_rows
from ratings.engine.columns import Ints
from ratings.lists.compute.fetching import fetch_ints
from ratings.lists.models import FormerMember, RatingList
from ratings.members.erasing.remembered import ErasedNames
from ratings.members.importing.known import KnownPlayer, known_players
from ratings.names.likeness import names_resemble, without_number
from ratings.players.merged_records import final_merges
from ratings.players.models import Player
from ratings.tournaments.models import Spelling


class People:
    """Finds the records behind old ids.

    An id leads to its own record even if that is merged, so that the merge can still be undone.
    """

    def __init__(self, rating_list: RatingList, opened: date) -> None:
        self.rating_list, self.opened = rating_list, opened
        self.erased_names = ErasedNames()
        self.merges = final_merges()
        self.listed: dict[date, Ints] = {}
        """The players of each list that is being imported."""
        self.holders: dict[str, list[KnownPlayer]] = {}
        """For each id that was loaded: who has it now, and then those who had it before."""
        self._earlier: dict[str, list[KnownPlayer]] = defaultdict(list)
        self._dates: dict[int, set[date]] = {}
        moved = FormerMember.objects.exclude(Q(member_id="") | Q(member_id=F("player__member_id")))
        old_ids = dict(fetch_rows(moved.values_list("player", "member_id")))
        for player in known_players(Player.objects.filter(pk__in=moved.values("player"))):
            self._earlier[old_ids[player.id]].append(player)

    def load(self, member_ids: Iterable[str]) -> None:
        for batch in batches(set(member_ids) - self.holders.keys()):
            found = known_players(Player.objects.filter(member_id__in=batch))
            present = {player.member_id: [player] for player in found}
            for each in batch:
                self.holders[each] = present.get(each, []) + sorted(self._earlier.get(each, ()))

    def may_have(self, folded_name: str) -> bool:
        """Tell cheaply whether anyone can have this name. Ask once the lists have been read."""
        forms = {folded_name, without_number(folded_name)}
        return any(" ".join(sorted(form.split())) in self._name_keys for form in forms)

    @cached_property
    def _name_keys(self) -> set[str]:
        names = fetch_rows(Player.objects.order_by().values_list("folded_name"))
        spellings = Spelling.objects.values_list("name_key", flat=True)
        return {" ".join(sorted(name.split())) for (name,) in names} | set(spellings)

    def survivor(self, key: int) -> int:
        return self.merges.get(key, key)

    def named(self, member_id: str, name: str) -> KnownPlayer | None:
        """Return the holder of a loaded id who has that name. An erased one may have had any."""
        holders = self.holders[member_id]
        for holder in holders:
            if holder.name == name:
                return holder
        erased = next((each for each in holders if each.erased), None)
        if erased and name in self.erased_names:
            return erased
        return next((each for each in holders if self._answers_to(each, name)), erased)

    def holder_on(self, member_id: str, day: date) -> KnownPlayer | None:
        """Return who had a loaded id on that date, going by the nearest list that has it."""
        holders = self.holders[member_id]
        if len(holders) < 2:
            return holders[0] if holders else None

        def distance(holder: KnownPlayer) -> tuple[timedelta, bool]:
            days = self._dates_of(holder.id)
            if holder is holders[0] and (not days or day == self.opened):
                days = {self.opened}
            return min((abs(each - day), each > day) for each in days or [date.max])

        return min(holders, key=distance)

    def on_the_list(self, keys: Collection[int], day: date) -> list[int]:
        return [key for key in keys if day in self._dates_of(key)]

    def _answers_to(self, holder: KnownPlayer, name: str) -> bool:
        if names_resemble(holder.name, name):
            return True
        # A merge says that two names are one person's, as after a marriage.
        person = self.survivor(holder.id)
        if person not in self._records:
            return False
        others = Player.objects.filter(pk__in=self._records[person]).values_list("name", flat=True)
        return any(names_resemble(other, name) for other in others)

    @cached_property
    def _records(self) -> dict[int, list[int]]:
        """For each survivor of a merge, all their records."""
        records: dict[int, list[int]] = {}
        for record, survivor in self.merges.items():
            records.setdefault(survivor, [survivor]).append(record)
        return records

    def _dates_of(self, key: int) -> set[date]:
        if key not in self._dates:
            self._dates[key] = {day for day, keys in self._lists.items() if _has(keys, key)}
        return self._dates[key]

    @cached_property
    def _lists(self) -> dict[date, Ints]:
        """The sorted players of every past list. It is first needed once `listed` is whole."""
        stored = self.rating_list.past_lists.with_entries().exclude(date__in=self.listed)
        lists = {each.date: fetch_ints(each.entries.all(), "player_id")[0] for each in stored}
        return {day: np.sort(keys) for day, keys in (lists | self.listed).items()}


def _has(keys: Ints, key: int) -> bool:
    at = bisect_left(keys, key)
    return at < len(keys) and keys[at] == key
