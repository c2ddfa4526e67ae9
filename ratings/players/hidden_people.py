"""Everyone who is hidden, with each name that they are known by. `privacy.py` hands it out."""

import re
from collections import defaultdict
from collections.abc import Collection, Iterable
from functools import lru_cache
from typing import Any

from django.apps import apps
from django.db.models import F, QuerySet, Subquery

from ratings.base.bulk import fetch_fixed
from ratings.base.models import Change
from ratings.names.folding import fold
from ratings.names.mentions import Mention, NameFinder
from ratings.names.particles import PARTICLES
from ratings.players.models import Player

Record = tuple[int, int | None, str, str, str | None]
"""A record's id, the id that it was merged into, its name, its FIDE id and one of its spellings."""
_FIDE_ID = re.compile(r"[0-9]{6,}")


class HiddenPeople:
    """A person is known here by the id of their surviving record."""

    def __init__(self, records: Collection[Record], reported: Iterable[tuple[int, str]]) -> None:
        merges = {key: merged_into for key, merged_into, *_ in records}
        self.person_of = {key: _survivor(key, merges) for key in merges}
        self._with_fide_id: dict[str, set[int]] = defaultdict(set)
        self._with_name: dict[str, set[int]] = defaultdict(set)
        names, spellings = [], []
        for key, _merged_into, name, fide_id, spelling in records:
            person = self.person_of[key]
            names.append((person, name))
            spellings += [(person, spelling)] if spelling else []
            self._with_name[fold(name)].add(person)
            if number := _number(fide_id):
                self._with_fide_id[number].add(person)
        self._have_fide_id = set().union(*self._with_fide_id.values())
        # A report's single word may be a first name, which would then go from every title.
        names += [
            (self.person_of[key], name)
            for key, name in reported
            if key in self.person_of and " " in fold(name)
        ]
        self._names = NameFinder(names, spellings)

    def __bool__(self) -> bool:
        return bool(self.person_of)

    def find(self, text: str) -> list[Mention]:
        """Return the mentions of their names, and of the FIDE ids that follow arbiters' names."""
        found = self._names.find(text)
        for digits in _FIDE_ID.finditer(text):
            people = self._with_fide_id.get(_number(digits[0]))
            if people and not any(each.start <= digits.start() < each.stop for each in found):
                found.append(Mention(*digits.span(), True, frozenset(people)))
        return found

    def records_of(self, people: Collection[int]) -> list[int]:
        return [key for key, person in self.person_of.items() if person in people]

    def behind_guest(self, name: str, fide_id: str = "") -> set[int]:
        """Return who a guest may be. Another FIDE id than theirs proves that it is a namesake."""
        if (number := _number(fide_id)) in self._with_fide_id:
            return self._with_fide_id[number]
        people = set(self._with_name.get(fold(name), ())) if fold(name) else set()
        for mention in self._names.find(name):
            before = fold(name[: mention.start]).split()[-1:]
            # “Van den Berg, Jan” holds “Berg, Jan”, and is someone else.
            if mention.sure and not PARTICLES.intersection(before):
                people |= mention.people
        return people - self._have_fide_id if number else people


def load_hidden_people() -> HiddenPeople:
    """Read who is hidden now, in one query. The rest is kept until they or the log change."""
    return _with_reported_names(tuple(fetch_fixed(_hidden_records)))


def _hidden_records() -> QuerySet[Player, Any]:
    hidden = Player.objects.filter(hidden=True)
    logged = Subquery(Change.objects.values("pk")[:1])
    return hidden.values_list("pk", "merged_into", "name", "fide_id", "spellings__name_key", logged)


@lru_cache(maxsize=1)
def _with_reported_names(rows: tuple[tuple[Any, ...], ...]) -> HiddenPeople:
    records = frozenset(row[:-1] for row in rows)
    return _indexed(records, frozenset(_reported_names(records) if records else ()))


@lru_cache(maxsize=1)
def _indexed(records: frozenset[Record], reported: frozenset[tuple[int, str]]) -> HiddenPeople:
    return HiddenPeople(records, reported)


def _reported_names(records: Iterable[Record]) -> list[tuple[int, str]]:
    """Return the other names, such as a former one, under which they played, as a guest too."""
    participants = apps.get_model("tournaments.participant").objects
    own = participants.filter(player__hidden=True).exclude(name=F("player__name"))
    fide_ids = Player.objects.filter(hidden=True).exclude(fide_id="").values("fide_id")
    as_guest = participants.filter(player=None, fide_id__in=fide_ids)
    columns = ("player", "fide_id", "name")
    holders = {fide_id: key for key, _merged_into, _name, fide_id, _spelling in records}
    rows = own.values_list(*columns).union(as_guest.values_list(*columns))
    return [(player or holders.get(fide_id, 0), name) for player, fide_id, name in rows]


def _survivor(key: int, merges: dict[int, int | None]) -> int:
    while merged_into := merges.get(key):
        key = merged_into
    return key


def _number(fide_id: str) -> str:
    """Files write a missing id as 0."""
    return fide_id.strip().lstrip("0")
