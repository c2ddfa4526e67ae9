"""Who the entrants of past results are. Nobody is asked, so a doubt leaves a guest."""

from collections.abc import Sequence
from datetime import date
from typing import NamedTuple

from ratings.formats.event import Entrant, Event
from ratings.history.people import People
from ratings.names.folding import fold, name_key
from ratings.names.likeness import names_resemble
from ratings.reports.matching.directory import Directory
from ratings.reports.matching.evidence import years_agree
from ratings.words import Message, first_few, say


class Side(NamedTuple):
    """A `Participant`'s fields."""

    player: int | None
    name: str = ""
    name_key: str = ""
    rating: int | None = None
    fide_id: str = ""
    federation: str = ""


class Entrants:
    """Finds the entrants of one file by member id, by FIDE id, and last by their exact name.

    Today's ratings and clubs, which matching a report weighs, say nothing about those years.
    """

    def __init__(self, people: People, events: Sequence[Event], day: date) -> None:
        self.people, self.day = people, day
        self._known: dict[str, Side] = {}
        self._unknown_ids: dict[str, None] = {}
        self._doubts: dict[str, None] = {}
        everyone = [entrant for event in events for entrant in event.entrants]
        others = [each for each in everyone if each.name or not each.member_id]
        people.load({each.member_id or each.unsure_id for each in everyone})
        people.load(each.name for each in others if " " not in each.name)
        directory = Directory()
        fide_ids = {each.fide_id or each.unsure_id for each in others} - {""}
        self._by_fide_id = directory.find("fide_id", fide_ids)
        self._folded = {name: fold(name) for name in {each.name for each in others}}
        self._by_name = directory.named(
            set(filter(people.may_have, set(self._folded.values()) - {""}))
        )

    def side_of(self, entrant: Entrant) -> Side:
        if entrant.name or entrant.fide_id or not entrant.member_id:
            return self._described(entrant)
        # Most files give ids alone, and each of them many times.
        side = self._known.get(entrant.member_id)
        if side is None:
            side = self._known[entrant.member_id] = self._by_id_alone(entrant.member_id)
        return side._replace(rating=entrant.rating) if entrant.rating else side

    def notes(self) -> list[Message]:
        notes = []
        if ids := list(self._unknown_ids):
            notes.append(
                say(
                    "Ids that are on no list, and stand as guests until one has them: "
                    "{count} ({names}).",
                    count=len(ids),
                    names=first_few(ids),
                )
            )
        if names := list(self._doubts):
            notes.append(
                say(
                    "Players who stand as guests, since their id is someone else's or their name "
                    "fits no one player: {count} ({names}). Link them under Participants.",
                    count=len(names),
                    names=first_few(names),
                )
            )
        return notes

    def _by_id_alone(self, member_id: str) -> Side:
        if holder := self.people.holder_on(member_id, self.day):
            return Side(holder.id)
        self._unknown_ids[member_id] = None
        return Side(None, member_id, name_key(member_id))

    def _described(self, entrant: Entrant) -> Side:
        name, erased = entrant.name, self.people.erased_names
        own_id = entrant.member_id or entrant.unsure_id
        if not own_id and self.people.holders.get(name):  # An id such as B123 is read as a name.
            return self._by_id_alone(name)._replace(rating=entrant.rating)
        holder = self.people.named(own_id, name) if own_id and name else None
        holder = holder or (
            self.people.holder_on(own_id, self.day) if own_id and not name else None
        )
        player = holder.id if holder else self._by_fide(entrant)
        if holder and holder.erased:
            return Side(holder.id, rating=entrant.rating)
        if name in erased:
            # A namesake may be meant, so only the name goes.
            has_namesake = self._by_name.get(self._folded[name])
            player = player or (None if has_namesake else erased.player_of(name))
            return Side(player, rating=entrant.rating)
        player = player or self._by_exact_name(entrant)
        name = name or ("" if player else entrant.label)
        return Side(
            player, name, name_key(name), entrant.rating, entrant.fide_id, entrant.federation
        )

    def _by_fide(self, entrant: Entrant) -> int | None:
        holders = self._by_fide_id.get(entrant.fide_id or entrant.unsure_id, ())
        fitting = [p for p in holders if not entrant.name or names_resemble(entrant.name, p.name)]
        return fitting[0].key if len(fitting) == 1 else None

    def _by_exact_name(self, entrant: Entrant) -> int | None:
        named = self._by_name.get(self._folded[entrant.name], ())
        keys = [
            player.key
            for player in named
            if years_agree(entrant, player)
            or not (
                years_agree(entrant, player) is False
                or entrant.member_id
                or (entrant.fide_id and player.fide_id)
            )
        ]
        if len(keys) > 1:
            keys = self.people.on_the_list(keys, self.day)
        if len(keys) == 1:
            return keys[0]
        if named or (entrant.member_id and self.people.holders[entrant.member_id]):
            self._doubts[entrant.label] = None
        return None
