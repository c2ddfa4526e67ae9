"""Find pairs of records that may be one person. Only records that share something are compared."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from enum import IntEnum
from functools import lru_cache
from itertools import combinations
from typing import NamedTuple

from django.contrib.auth.models import User
from rapidfuzz.distance import LCSseq

from ratings.base.bulk import fetch_rows
from ratings.base.changes import record_change
from ratings.members.merging import refuse_unless_two_in_use
from ratings.names.likeness import Likeness, likeness
from ratings.players.models import Namesakes, Player
from ratings.words import Message, say

LARGEST_GROUP = 40
"""A value that more people share is no evidence, and comparing them all would be slow."""


class DuplicateSign(IntEnum):
    """Why two records may be one person, the strongest first."""

    FIDE_ID = 1
    NAME_AND_YEAR = 2
    NEAR_NAME_AND_YEAR = 3
    NAME = 4


class ComparedPlayer(NamedTuple):
    id: int
    folded_name: str
    birth_year: int | None
    sex: str
    fide_id: str


def likely_duplicates() -> list[tuple[DuplicateSign, int, int]]:
    """Return each pair's sign and its two player ids, the older record first."""
    players = Player.objects.filter(erased=False, merged_into=None).order_by("id")
    rows = fetch_rows(players.values_list(*ComparedPlayer._fields))
    found: dict[tuple[int, int], DuplicateSign] = {}
    for one, other, sign in _alike(list(map(ComparedPlayer._make, rows))):
        found.setdefault((one.id, other.id), sign)
    namesakes = set(Namesakes.objects.values_list("first", "second"))
    return sorted((sign, *pair) for pair, sign in found.items() if pair not in namesakes)


def mark_namesakes(one: Player, other: Player, by: User | None = None) -> Message:
    refuse_unless_two_in_use(one, other)
    first, second = sorted([one, other], key=lambda player: player.pk)
    if Namesakes.objects.get_or_create(first=first, second=second)[1]:
        for player, twin in ((first, second), (second, first)):
            record_change(by, player, say("Not the same person as player {id}.", id=twin.member_id))
    return say("Noted: these two will not be listed again.")


def _alike(
    records: list[ComparedPlayer],
) -> Iterator[tuple[ComparedPlayer, ComparedPlayer, DuplicateSign]]:
    for one, other in _pairs(records, lambda record: [record.fide_id]):
        yield one, other, DuplicateSign.FIDE_ID
    for one, other in _pairs(records, lambda record: [_sorted_words(record)]):
        if not (one.birth_year and other.birth_year) and not _told_apart(one, other):
            yield one, other, DuplicateSign.NAME
    for born in _groups(records, lambda record: [record.birth_year]):
        for one, other in _pairs(born, lambda record: [_sorted_words(record)]):
            if not _told_apart(one, other):
                yield one, other, DuplicateSign.NAME_AND_YEAR
        for one, other in _pairs(born, lambda record: set(record.folded_name.split())):
            if not _told_apart(one, other) and _near(one.folded_name, other.folded_name):
                yield one, other, DuplicateSign.NEAR_NAME_AND_YEAR


Sharing = Callable[[ComparedPlayer], Iterable[object]]


def _groups(records: list[ComparedPlayer], shared: Sharing) -> Iterable[list[ComparedPlayer]]:
    groups = defaultdict(list)
    for record in records:
        for value in filter(None, shared(record)):
            groups[value].append(record)
    return groups.values()


def _pairs(
    records: list[ComparedPlayer], shared: Sharing
) -> Iterator[tuple[ComparedPlayer, ComparedPlayer]]:
    for group in _groups(records, shared):
        if 1 < len(group) <= LARGEST_GROUP:
            yield from combinations(group, 2)


def _sorted_words(record: ComparedPlayer) -> str:
    return " ".join(sorted(record.folded_name.split()))


def _told_apart(one: ComparedPlayer, other: ComparedPlayer) -> bool:
    return len({one.sex, other.sex} - {""}) > 1


def _near(one: str, other: str) -> bool:
    """Tell whether two folded names are one typo apart, or one has a further name."""
    # Millions of pairs come here, so the cheap count of letters in common goes first.
    letters = _sorted_letters(one), _sorted_letters(other)
    common, (fewer, more) = LCSseq.similarity(*letters), sorted(map(len, letters))
    if common >= more - 1:
        return likeness(one, other) in (Likeness.SAME, Likeness.LONGER, Likeness.TYPO)
    return common == fewer and likeness(one, other) is Likeness.LONGER


@lru_cache(maxsize=LARGEST_GROUP)
def _sorted_letters(folded_name: str) -> str:
    return "".join(sorted(folded_name)).lstrip()
