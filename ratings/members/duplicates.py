"""Pairs of records that may be one person."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from enum import IntEnum
from itertools import combinations
from typing import NamedTuple

from django.contrib.auth.models import User
from rapidfuzz.distance import OSA

from ratings.base.bulk import fetch_batches
from ratings.base.changes import record_change
from ratings.players.models import Namesakes, Player
from ratings.words import Message, Refusal, say

LARGEST_GROUP = 40
"""What more people than this share says nothing, and comparing them all would take too long."""


class Likeness(IntEnum):
    """The strongest first."""

    FIDE_ID = 1
    NAME_AND_YEAR = 2
    NEAR_NAME_AND_YEAR = 3
    NAME = 4


class Record(NamedTuple):
    id: int
    folded_name: str
    birth_year: int | None
    sex: str
    fide_id: str


def likely_duplicates() -> list[tuple[Likeness, int, int]]:
    """Each with the keys of the two, the older first."""
    players = Player.objects.filter(erased=False, merged_into=None).order_by("id")
    records = [
        Record(*row)
        for batch in fetch_batches(players.values_list(*Record._fields))
        for row in batch
    ]
    found: dict[tuple[int, int], Likeness] = {}
    for one, other, likeness in _alike(records):
        found.setdefault((one.id, other.id), likeness)
    settled = set(Namesakes.objects.values_list("first", "second"))
    return sorted((likeness, *pair) for pair, likeness in found.items() if pair not in settled)


def mark_namesakes(one: Player, other: Player, by: User | None = None) -> Message:
    if one == other:
        raise Refusal(say("Choose two different players."))
    if gone := next((each for each in (one, other) if each.erased or each.merged_into_id), None):
        raise Refusal(say("Player {id} has already been merged or erased.", id=gone.member_id))
    first, second = sorted([one, other], key=lambda player: player.pk)
    if Namesakes.objects.get_or_create(first=first, second=second)[1]:
        for player, twin in ((first, second), (second, first)):
            record_change(by, player, say("Not the same person as player {id}.", id=twin.member_id))
    return say("Noted: these two will not be listed again.")


def _alike(records: list[Record]) -> Iterator[tuple[Record, Record, Likeness]]:
    for one, other in _pairs(records, lambda record: [record.fide_id]):
        yield one, other, Likeness.FIDE_ID
    for one, other in _pairs(records, lambda record: [_key(record)]):
        if not (one.birth_year and other.birth_year) and not _told_apart(one, other):
            yield one, other, Likeness.NAME
    for born in _groups(records, lambda record: [record.birth_year]):
        for one, other in _pairs(born, lambda record: [_key(record)]):
            if not _told_apart(one, other):
                yield one, other, Likeness.NAME_AND_YEAR
        for one, other in _pairs(born, lambda record: set(record.folded_name.split())):
            if _near(one, other) and not _told_apart(one, other):
                yield one, other, Likeness.NEAR_NAME_AND_YEAR


Sharing = Callable[[Record], Iterable[object]]


def _groups(records: list[Record], shared: Sharing) -> Iterable[list[Record]]:
    groups = defaultdict(list)
    for record in records:
        for value in filter(None, shared(record)):
            groups[value].append(record)
    return groups.values()


def _pairs(records: list[Record], shared: Sharing) -> Iterator[tuple[Record, Record]]:
    for group in _groups(records, shared):
        if 1 < len(group) <= LARGEST_GROUP:
            yield from combinations(group, 2)


def _key(record: Record) -> str:
    return " ".join(sorted(record.folded_name.split()))


def _told_apart(one: Record, other: Record) -> bool:
    return len({one.sex, other.sex} - {""}) > 1


def _near(one: Record, other: Record) -> bool:
    """One slip of the keys apart, or with a given name more."""
    if OSA.distance(one.folded_name, other.folded_name, score_cutoff=1) <= 1:
        return True
    shorter, longer = sorted([one.folded_name, other.folded_name], key=len)
    return " " in shorter and longer.startswith(f"{shorter} ")
