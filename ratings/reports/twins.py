"""Names that are so alike that they may be one person's, as “Tom” and “tom b.” are."""

from collections import defaultdict
from collections.abc import Sequence
from typing import Generic, TypeVar

from django.db.models import Exists, OuterRef
from rapidfuzz import process
from rapidfuzz.distance import OSA

from ratings.base.bulk import rows_where
from ratings.names.folding import fold
from ratings.names.likeness import Likeness, likeness
from ratings.players.models import Player
from ratings.reports.matching.match import FoundPlayer
from ratings.reports.strangers import Attendee
from ratings.tournaments.models import Game, Participant

SIDES = ("white", "black")
MOST_SLIPS = 2
MOST_COMPARED = 2000
"""Comparing takes time by the square. Among more, the desk's search for duplicates serves."""
Person = Attendee | FoundPlayer
Named = TypeVar("Named")


class Lookalikes(Generic[Named]):
    """Finds like names among few people, more loosely than matching can among very many."""

    def __init__(self) -> None:
        self._people: list[Named] = []
        self._names: list[str] = []
        self._by_start: dict[str, set[int]] = defaultdict(set)

    def add(self, name: str, person: Named) -> None:
        for start in _starts(name):
            self._by_start[start].add(len(self._names))
        self._names.append(fold(name))
        self._people.append(person)

    def of(self, name: str) -> list[Named]:
        """Return those with a like name, in the order in which they were added."""
        folded, names = fold(name), self._names
        close = process.extract(
            folded, names, scorer=OSA.distance, score_cutoff=MOST_SLIPS, limit=None
        )
        near = {at for _, _, at in close}.union(*(self._by_start[each] for each in _starts(name)))
        alike = (at for at in sorted(near) if likeness(folded, names[at]) is not Likeness.OTHER)
        return list(dict.fromkeys(self._people[at] for at in alike))


def _starts(name: str) -> set[str]:
    return {word[:3] for word in fold(name).split() if len(word) > 1}


def players_on_record() -> Lookalikes[FoundPlayer]:
    """Index the newest players, who in a club are all of them, under each name that they had."""
    players = Player.objects.filter(erased=False, merged_into=None).exclude(pk__in=_undone())
    rows = players.order_by("-pk").values_list("pk", *FoundPlayer._fields[1:])[:MOST_COMPARED]
    found, index = {row[0]: FoundPlayer(*row) for row in rows}, Lookalikes[FoundPlayer]()
    for player in found.values():
        index.add(player.name, player)
    reported = Participant.objects.exclude(name="").order_by().values_list("player", "name")
    for key, name in sorted(rows_where(reported.distinct(), "player", found)):
        if name != found[key].name:
            index.add(name, found[key])
    return index


def _undone() -> list[int]:
    """Return those who are only on record for games that were undone."""
    never_members = Player.objects.filter(memberships=None, participations__isnull=False)
    valid = Game.objects.valid()
    playing = (Exists(valid.filter(**{f"{side}__player": OuterRef("pk")})) for side in SIDES)
    return list(never_members.filter(*(~each for each in playing)).values_list("pk", flat=True))


def twins_of(strangers: Sequence[Attendee]) -> dict[Attendee, list[Person]]:
    """Map each stranger to whom they may be: players on record, then strangers with a better name.

    Two who played each other are never twins, nor are strangers whose ids or birth years differ.
    """
    if len(strangers) > MOST_COMPARED:
        return {}
    players, earlier, twins = players_on_record(), Lookalikes[Attendee](), {}
    for one in sorted(strangers, key=_best_name_first):
        found: list[Person] = [each.player for each in one.may_be]
        others: list[Person] = [*players.of(one.name), *earlier.of(one.name)]
        found += [each for each in others if each not in found and may_be_one(one, each)]
        if found:
            twins[one] = found
        earlier.add(one.name, one)
    return twins


def may_be_one(one: Attendee, other: Person) -> bool:
    if isinstance(other, Attendee):
        return other not in one.opponents and not one.differs_from(other.entrant, other.ids)
    return all(each.player != other for each in one.opponents)


def _best_name_first(stranger: Attendee) -> tuple[int, bool, int]:
    """Prefer more words written out, then capitals, then the spelling that is used most."""
    written_out = sum(len(word) > 1 for word in fold(stranger.name).split())
    return -written_out, stranger.name.islower(), -stranger.games
