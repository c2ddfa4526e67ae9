"""Make members of everyone in the results, for when there is no players file."""

from collections import defaultdict
from collections.abc import Sequence
from itertools import count

from ratings.formats.event import Entrant, Event
from ratings.formats.limits import LONGEST_ID
from ratings.formats.members.row import MemberRow
from ratings.formats.results.persons import TYPED_FORMATS
from ratings.names.folding import name_key
from ratings.names.likeness import may_share_id
from ratings.offline.files import Source, Warn, naming
from ratings.offline.finding import refuse_namesakes
from ratings.words import say


def enrol(sources: Sequence[Source], warn: Warn) -> tuple[list[MemberRow], list[list[int]]]:
    """Return the members, and for each event the member row of each entrant."""
    roll = _Roll()
    named = [(source.name, event) for source in sources for event in source.events]
    places: list[dict[int, int]] = [{} for _ in named]
    # Those with ids go first, so that a name alone finds them whatever the order of the files.
    for with_ids in (True, False):
        for (name, event), found in zip(named, places, strict=True):
            with naming(name):
                roll.enter(event, found, with_ids)
    rows = [[found[index] for index in range(len(found))] for found in places]
    _give_ratings(roll.members, [event for _, event in named], rows, warn)
    return roll.members, rows


class _Roll:
    def __init__(self) -> None:
        self.members: list[MemberRow] = []
        self._by_id: dict[str, int] = {}
        self._by_name: dict[str, list[int]] = defaultdict(list)

    def enter(self, event: Event, found: dict[int, int], with_ids: bool) -> None:
        taken = set() if event.format in TYPED_FORMATS else set(found.values())
        for index, entrant in enumerate(event.entrants):
            ids = [each for each in (entrant.member_id, entrant.fide_id, entrant.unsure_id) if each]
            if bool(ids) == with_ids:
                row = self._find(entrant, ids, taken)
                found[index] = self._add(entrant, ids) if row is None else row
                if event.format not in TYPED_FORMATS:
                    taken.add(found[index])

    def _find(self, entrant: Entrant, ids: list[str], taken: set[int]) -> int | None:
        for each in ids or [entrant.name]:
            row = self._by_id.get(each)
            if row is not None and row not in taken and self._is_called(row, entrant.name):
                return row
        namesakes = [] if ids else self._by_name.get(name_key(entrant.name) or entrant.name, [])
        rows = [row for row in namesakes if row not in taken]
        refuse_namesakes(entrant, rows, self.members)
        return rows[0] if rows else None

    def _is_called(self, row: int, name: str) -> bool:
        """Tell whether the name fits the member. One known only by id takes the name."""
        member = self.members[row]
        if name and member.name == member.member_id != name:
            member.name = name
            self._by_name[name_key(name)].append(row)
        return name == member.member_id or may_share_id(name, member.name)

    def _add(self, entrant: Entrant, ids: list[str]) -> int:
        row = len(self.members)
        member = MemberRow(
            member_id=self._free_id(ids[0] if ids else entrant.name),
            name=entrant.label,
            club=entrant.club,
            birth_year=entrant.birth_year,
            sex=entrant.sex,
            federation=entrant.federation,
            title=entrant.title,
            fide_id=entrant.fide_id,
        )
        self.members.append(member)
        for each in (member.member_id, *ids):
            self._by_id.setdefault(each, row)
        if entrant.name:
            self._by_name[name_key(entrant.name) or entrant.name].append(row)
        return row

    def _free_id(self, wanted: str) -> str:
        """Return `wanted` as an id, shortened, and numbered if it is taken."""
        suffixes = (f" {number}" if number > 1 else "" for number in count(1))
        ids = (wanted[: LONGEST_ID - len(suffix)].strip() + suffix for suffix in suffixes)
        return next(each for each in ids if each not in self._by_id)


def _give_ratings(
    members: list[MemberRow], events: list[Event], rows: list[list[int]], warn: Warn
) -> None:
    """Give each member the earliest rating that the results mention."""
    earliest: dict[int, tuple[object, ...]] = {}
    varying = set()
    for event, found in zip(events, rows, strict=True):
        given = [(index, e.rating, event.start) for index, e in enumerate(event.entrants)]
        for game in event.pairings:
            if game.white_rating or game.black_rating:
                day = game.day or event.end
                given += (game.white, game.white_rating, day), (game.black, game.black_rating, day)
        for index, rating, day in given:
            if rating:
                row, moment = found[index], (day, event.name)
                if members[row].rating not in (None, rating):
                    varying.add(row)
                if row not in earliest or moment < earliest[row]:
                    earliest[row], members[row].rating = moment, rating
    if varying:
        warn(
            say(
                "Players with several ratings in the results: {count}, such as {name}. "
                "Each starts from the earliest.",
                count=len(varying),
                name=members[min(varying)].name,
            )
        )
