"""Find each entrant's row in the players file. Nothing is guessed."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import cached_property

from ratings.engine.columns import GUEST
from ratings.formats.event import Entrant
from ratings.formats.findings import Finding, Grade
from ratings.formats.members.row import MemberRow
from ratings.names.folding import fold
from ratings.names.likeness import Likeness, likeness, may_share_id, same_name_keys
from ratings.names.particles import without_particles
from ratings.names.searching import close_to
from ratings.offline.files import Source, Warn, in_file, naming
from ratings.words import Message, Refusal, first_few, say


def refuse_namesakes(entrant: Entrant, rows: list[int], members: Sequence[MemberRow]) -> None:
    if len(rows) > 1:
        cause = say(
            "Several players are called {name}: {ids}. Give the right id in the results.",
            name=entrant.name,
            ids=", ".join(members[row].member_id for row in rows[:10]),
        )
        raise Refusal(cause, entrant.line)


class Register:
    def __init__(self, members: Sequence[MemberRow], warn: Warn) -> None:
        self._members = members
        self._warn = warn
        self._by_id = {member.member_id: row for row, member in enumerate(members)}
        self._by_fide_id = {m.fide_id: row for row, m in enumerate(members) if m.fide_id}
        self._doubts: dict[str, Finding] = {}

    def rows_of(self, source: Source) -> list[list[int]]:
        """Return for each event each entrant's row, or `GUEST`."""
        self._doubts = {}
        self._classify_unsure_ids(
            [e for event in source.events for e in event.entrants if e.unsure_id]
        )
        with naming(source.name):
            rows = [list(map(self._find, event.entrants)) for event in source.events]
        guests = {
            entrant.label: entrant
            for event, found in zip(source.events, rows, strict=True)
            for entrant, row in zip(event.entrants, found, strict=True)
            if row == GUEST
        }
        self._doubt_close_names(list(guests.values()))
        for doubt in self._doubts.values():
            self._warn(in_file(source.name, doubt.message))
        self._warn_of_guests(source, list(guests))
        return rows

    def _classify_unsure_ids(self, entrants: list[Entrant]) -> None:
        """Take the unsure ids for member or FIDE ids, whichever fits more of the names."""
        as_members = [e for e in entrants if self._fits(e, self._by_id.get(e.unsure_id))]
        as_fide = [e for e in entrants if self._fits(e, self._by_fide_id.get(e.unsure_id))]
        if not as_members and not as_fide:
            return
        for entrant in entrants:
            if len(as_members) > len(as_fide):
                entrant.member_id = entrant.member_id or entrant.unsure_id
            else:
                entrant.fide_id = entrant.fide_id or entrant.unsure_id

    def _fits(self, entrant: Entrant, row: int | None) -> bool:
        if row is None:
            return False
        member = self._members[row]
        return member.name == member.member_id or may_share_id(entrant.name, member.name)

    def _find(self, entrant: Entrant) -> int:
        row = self._by_id.get(entrant.member_id, self._by_fide_id.get(entrant.fide_id))
        if row is None:
            return self._find_by_name(entrant)
        if entrant.name or entrant.birth_year:
            self._check_person(entrant, row)
        return row

    def _check_person(self, entrant: Entrant, row: int) -> None:
        member = self._members[row]
        if not self._fits(entrant, row):
            cause = say(
                "{name} has the id of {member} in the players file. Correct the id or the name.",
                name=entrant.name,
                member=member.name,
            )
            raise Refusal(cause, entrant.line)
        if _years_differ(entrant, member) or _names_differ(entrant, member):
            cause = say(
                "{name} is rated as {member}, who has that id, though the name or the year of "
                "birth differs. Check the id.",
                name=entrant.label,
                member=member.name,
            )
            self._doubt(entrant, cause)

    def _find_by_name(self, entrant: Entrant) -> int:
        if not entrant.member_id and entrant.name in self._by_id:
            return self._by_id[entrant.name]
        namesakes = self._named(entrant.name)
        rows = [row for row in namesakes if not _ids_differ(entrant, self._members[row])]
        refuse_namesakes(entrant, rows, self._members)
        if rows and not _years_differ(entrant, self._members[rows[0]]):
            return rows[0]
        if namesakes:
            cause = say(
                "{name} has another id or year of birth than player {id}, and counts as a guest.",
                name=entrant.name,
                id=self._members[namesakes[0]].member_id,
            )
            self._doubt(entrant, cause)
        return GUEST

    def _named(self, name: str) -> list[int]:
        keys = same_name_keys(fold(name))
        return sorted({row for key in keys for row in self._by_name.get(key, ())})

    @cached_property
    def _by_name(self) -> dict[str, list[int]]:
        rows = defaultdict(list)
        for row, member in enumerate(self._members):
            for key in same_name_keys(fold(member.name)):
                rows[key].append(row)
        return rows

    def _doubt(self, entrant: Entrant, cause: Message) -> None:
        self._doubts.setdefault(entrant.label, Finding(Grade.WARNING, cause, entrant.line))

    def _doubt_close_names(self, guests: list[Entrant]) -> None:
        """Warn of each guest who may be a member, spelt differently."""
        guests = [guest for guest in guests if guest.name and not guest.member_id]
        close = close_to({fold(guest.name) for guest in guests}, self._names_with)
        for guest in guests:
            members = (self._members[row] for row in sorted(close.get(fold(guest.name), ())))
            possible = (
                m for m in members if not (_ids_differ(guest, m) or _years_differ(guest, m))
            )
            if member := next(possible, None):
                cause = say(
                    "{name} counts as a guest, but may be {member} ({id}). Check the spelling.",
                    name=guest.name,
                    member=member.name,
                    id=member.member_id,
                )
                self._doubt(guest, cause)

    def _names_with(self, words: set[str]) -> Iterator[tuple[str, int, str]]:
        return ((word, *each) for word in words for each in self._by_word.get(word, ()))

    @cached_property
    def _by_word(self) -> dict[str, list[tuple[int, str]]]:
        names = defaultdict(list)
        for row, name in enumerate(fold(member.name) for member in self._members):
            for word in set(name.split()):
                names[word].append((row, name))
        return names

    def _warn_of_guests(self, source: Source, guests: list[str]) -> None:
        if guests:
            cause = say(
                "Guests, who are not in the players file: {count} ({names}).",
                count=len(guests),
                names=first_few(guests),
            )
            self._warn(in_file(source.name, cause))


def _ids_differ(entrant: Entrant, member: MemberRow) -> bool:
    """Tell whether an entrant whose ids led to nobody has one that rules this member out."""
    return bool(entrant.member_id or (entrant.fide_id and member.fide_id))


def _years_differ(entrant: Entrant, member: MemberRow) -> bool:
    return len({entrant.birth_year, member.birth_year} - {None}) > 1


def _names_differ(entrant: Entrant, member: MemberRow) -> bool:
    """Tell whether the names differ in more than their order or a word left out."""
    if not entrant.name or member.name in (entrant.name, member.member_id):
        return False
    names = fold(entrant.name), fold(member.name)
    how = likeness(*names)
    surname_alone = how is Likeness.VAGUE and any(
        len(without_particles(name.split())) < 2 for name in names
    )
    return how not in (Likeness.SAME, Likeness.LONGER) and not surname_alone
