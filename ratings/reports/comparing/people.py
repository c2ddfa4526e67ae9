"""One number for each person, whether they are in a report or in games on record."""

from collections.abc import Collection, Sequence
from typing import NamedTuple

from ratings.base.bulk import rows_where
from ratings.formats.event import Entrant
from ratings.lists.erased_names import erased_among
from ratings.names.folding import fold, name_key
from ratings.names.likeness import Likeness, likeness
from ratings.reports.matching.directory import Directory
from ratings.reports.matching.match import Match
from ratings.tournaments.models import Participant


class Person(NamedTuple):
    player: int | None
    name: str
    fide_id: str = ""
    erased: bool = False


def participants(keys: Collection[int]) -> dict[int, Person]:
    """Load participants by id, with a merged player replaced by the survivor."""
    values = Participant.objects.values_list("pk", "player", "name", "fide_id")
    rows = sorted(rows_where(values, "pk", keys))
    players = Directory().find("id", {player for _, player, _, _ in rows if player})
    return {
        key: Person(players[player][0].key, name or players[player][0].name, fide_id)
        if player in players
        else Person(player, name, fide_id, erased=player is not None)
        for key, player, name, fide_id in rows
    }


class People:
    """Numbers people across tournaments: members by player, guests by FIDE id or else by name."""

    def __init__(self, entrants: Sequence[Entrant], matches: Sequence[Match]) -> None:
        self._persons: list[Person] = []
        self._by_fide_id: dict[str, int] = {}
        self.by_player: dict[int, int] = {}
        self.by_name: dict[str, int] = {}
        self._erased = erased_among(entrants[each.entrant].name for each in matches if not each.key)
        self.of_entrants = [self._enter(*each) for each in zip(entrants, matches, strict=True)]

    def _enter(self, entrant: Entrant, match: Match) -> int:
        name = entrant.name or (match.player.name if match.player else "")
        fide_id = entrant.fide_id or entrant.unsure_id
        # Nobody is matched to an erased player, but their games are still on record.
        player = match.key or self._erased.get(name)
        number = self.number(Person(player, name, fide_id, erased=player != match.key))
        if player:
            self.by_player[player] = number
        if key := name_key(name):
            self.by_name.setdefault(key, number)
        if fide_id:
            self._by_fide_id.setdefault(fide_id, number)
        return number

    def number(self, person: Person) -> int:
        if person.player in self.by_player:
            return self.by_player[person.player]
        for found in (
            self._by_fide_id.get(person.fide_id),
            self.by_name.get(name_key(person.name)),
        ):
            if found is not None and not (person.player and self._persons[found].player):
                return found
        self._persons.append(person)
        return len(self._persons) - 1

    def may_be_one(self, one: int, other: int) -> bool:
        return one == other or may_be_one(self._persons[one], self._persons[other])


def may_be_one(first: Person, second: Person) -> bool:
    """Tell whether the opponents in two games that agree in all else may be one person."""
    if first.erased or second.erased:
        return True
    found = likeness(fold(first.name), fold(second.name))
    return found is Likeness.SAME if first.player and second.player else found != Likeness.OTHER
