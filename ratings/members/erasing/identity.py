"""Who is to be erased: their records, the spellings of their name, and who else has such a name."""

from collections.abc import Collection, Iterator, Sequence
from typing import NamedTuple

from ratings.base.bulk import fetch_rows
from ratings.base.models import Change
from ratings.names.folding import fold, rotations
from ratings.names.likeness import may_share_id, names_resemble
from ratings.names.mentions import Mention, NameFinder
from ratings.names.particles import without_particles
from ratings.players.merged_records import records_of
from ratings.players.models import WORD_LENGTH, NameWord, Player
from ratings.tournaments.models import Participant, Spelling
from ratings.words import Message, say

THEM = 0
ONE_WORD = say("A name of one word may be anyone's, or no name at all.")
PART_OF_A_NAME = say("This is only a part of the name.")
LONGER_NAME = say("Someone else has this longer name.")


class Verdict(NamedTuple):
    """Whether something is surely about the person, and what staff should know to judge it."""

    sure: bool
    note: Message | None = None

    def without_their_part(self) -> "Verdict":
        """Judge a record that they have no part in: there a name that fits another is doubtful."""
        return self._replace(sure=self.sure and self.note is None)


OF_A_NAMESAKE = Verdict(False, say("This is about a namesake's games."))


class Person:
    """A player with the records merged into them, or else a guest, who has only a name."""

    def __init__(self, player: Player | None = None, guest: str = "") -> None:
        self.player = player
        self.keys = sorted(records_of(player)) if player else []
        records = list(Player.objects.filter(pk__in=self.keys))
        self.member_ids = {record.member_id for record in records}
        self.fide_ids = {record.fide_id for record in records} - {""}
        self.birth_years = {record.birth_year for record in records} - {None}
        self.changes = Change.objects.filter(
            subject_type=Player._meta.label_lower, subject_key__in=list(map(str, self.keys))
        )
        own = {guest, *(record.name for record in records)} - {""}
        self.names = sorted(own | {n for n in set(self._used(own)) if self._is_theirs(n, own)})
        confirmed = Spelling.objects.filter(player__in=self.keys).values_list("name_key", flat=True)
        self.spellings = sorted(each for each in confirmed if self._is_theirs(each, own))
        self._one_word = {fold(name) for name in self.names if " " not in fold(name)}
        self.finder = NameFinder(
            ((THEM, name) for name in self.names), ((THEM, each) for each in self.spellings)
        )
        members = list(self._members_named_alike())
        self.namesakes = [each for each in members if self.is_called(each.name)]
        self.namesake_keys = {each.pk for each in self.namesakes}
        self.namesake_ids = {i for n in self.namesakes for i in (n.member_id, n.fide_id) if i}
        taking_part = Participant.objects.exclude(name="").values_list("name").distinct()
        self.names_alike = [name for (name,) in fetch_rows(taking_part) if self.finder.find(name)]
        """The names of participants, the person too, in which the finder sees anything."""
        guests = sorted(name for name in self.names_alike if not self.is_called(name))
        self._others = NameFinder(enumerate([*(each.name for each in members), *guests]))
        self._fits_other = [
            *(say("This fits player {id} too.", id=each.member_id) for each in members),
            *(say("This fits {name} too.", name=name) for name in guests),
        ]

    def is_called(self, name: str) -> bool:
        """Tell whether this, as a whole, is the person's name."""
        return bool(self.finder.called(name)) or self.is_one_word_name(name)

    def is_one_word_name(self, text: str) -> bool:
        return fold(text) in self._one_word

    def mentions(self, text: str) -> list[tuple[Mention, Verdict]]:
        """Find the person in a text. A surname within someone else's whole name is left out."""
        own = self.finder.find(text)
        others = [each for each in self._others.find(text) if each.sure] if own else []
        found = []
        for mention in own:
            around = (e for e in others if e.start <= mention.start and mention.stop <= e.stop)
            other = next(around, None)
            if mention.sure and other and other.stop - other.start > mention.stop - mention.start:
                found.append((mention, Verdict(False, LONGER_NAME)))
            elif mention.sure:
                found.append((mention, Verdict(True, self.shared_with(other))))
            elif not other:
                is_whole = self.is_one_word_name(text[mention.start : mention.stop])
                found.append((mention, Verdict(False, ONE_WORD if is_whole else PART_OF_A_NAME)))
        return found

    def shared_with(self, other: Mention | None = None) -> Message | None:
        """Warn that a name fits a namesake, or the other person whom the same words name."""
        if self.namesakes:
            return say("Player {id} has this name too.", id=self.namesakes[0].member_id)
        return self._fits_other[min(other.people)] if other else None

    def _used(self, own: Collection[str]) -> Iterator[str]:
        """Yield the names that reports and the log have for the person."""
        yield from Participant.objects.filter(player__in=self.keys).values_list("name", flat=True)
        guests = Participant.objects.filter(player=None, fide_id__in=self.fide_ids)
        for name in guests.values_list("name", flat=True):
            if any(may_share_id(name, each) for each in own):
                yield name
        for details in self.changes.values_list("details", flat=True):
            yield from filter(None, details.get("values", {}).get("name", ()))

    def _is_theirs(self, name: str, own: Collection[str]) -> bool:
        """Tell whether a spelling is this person's. A single word may be anyone's.

        A report that was linked by mistake, or an id that was reused, brings someone else's name.
        """
        words = fold(name).split()
        if len(words) < 2:
            return False
        holders = Player.objects.filter(folded_name__in=map(" ".join, rotations(words)))
        return (
            any(names_resemble(name, each) for each in own)
            or not holders.exclude(pk__in=self.keys).exists()
        )

    def _members_named_alike(self) -> Iterator[Player]:
        sharing = NameWord.objects.filter(word__in=_search_words(self.names)).values("player")
        others = Player.objects.filter(pk__in=sharing).exclude(pk__in=self.keys).order_by("pk")
        return (each for each in others.iterator() if self.finder.find(each.name))


def _search_words(names: Sequence[str]) -> set[str]:
    words = {word for name in names for word in without_particles(fold(name).split())}
    joined = {fold(name.partition(",")[0]).replace(" ", "") for name in names}
    return {word[:WORD_LENGTH] for word in words | joined}
