"""Recognise an erased name in a file, without keeping the name."""

import re
from collections.abc import Callable, Iterable, Iterator

from django.db.models import Max

from ratings.base.models import Upload
from ratings.lists.erased_names import name_digest
from ratings.lists.models import ErasedName
from ratings.members.erasing.identity import Person
from ratings.names.folding import fold, name_key, rotations
from ratings.names.mentions import Mention, blot
from ratings.players.models import Player
from ratings.tournaments.models import Participant
from ratings.words import Message

MOST_WORDS = 6
NEARBY = 200
"""How many characters beside a name are read for the rest of someone else's."""
_WORD = re.compile(r"[^\W_](?:[^\W_]|[\u0300-\u036f]|['’`](?!s\b)(?=\w))*")


def remember_erased(person: Person) -> None:
    """Keep a digest of each spelling, in full and with the first given name alone."""
    names = {fold(name) for name in (*person.names, *person.spellings)}
    for surname, _, given in (name.partition(",") for name in person.names):
        names.add(" ".join([fold(surname), *fold(given).split()[:1]]))
    newest = Upload.objects.aggregate(newest=Max("pk", default=0))["newest"]
    ErasedName.objects.bulk_create(
        ErasedName(digest=digest, player=person.player, checked_upload=newest)
        for digest in sorted({name_digest(name) for name in names if " " in name})
    )


def recheck_reused_ids() -> None:
    """After a restore, a new upload may get the id of one that was searched and then deleted."""
    newest = Upload.objects.aggregate(newest=Max("pk", default=0))["newest"]
    ErasedName.objects.filter(checked_upload__gt=newest).update(checked_upload=newest)


class ErasedNames:
    def __init__(self, **chosen: object) -> None:
        self._players = dict(ErasedName.objects.filter(**chosen).values_list("digest", "player"))

    def __bool__(self) -> bool:
        return bool(self._players)

    def __contains__(self, name: str) -> bool:
        return bool(self._players) and name_digest(name) in self._players

    def player_of(self, name: str) -> int | None:
        """Return the id of the erased player who had this name, or None for a guest."""
        return self._players.get(name_digest(name))

    def is_gone(self, name: str) -> bool:
        """Tell whether this name was erased, and no player or guest has it now."""
        return name in self and not _on_record([name])

    def gone_in(self, text: str, others: Iterable[str] = ()) -> Iterator[Mention]:
        """Find the names that are gone, but not in the names of people on record or of `others`.

        "Jan Peeters" is in "Peeters, Jan-Willem", and in "Claes Jan, Peeters Wim".
        """
        known = {name_key(name) for name in others if name not in self}
        found = _runs_of_words(text, self.is_gone)
        return (each for each in found if not _is_part_of_other_names(text, each, known))

    def blot(self, text: str) -> str:
        return blot(text, _runs_of_words(text, self.__contains__)) if self else text

    def blot_message(self, message: Message) -> Message:
        values = dict(message.values)
        for name, value in values.items():
            if isinstance(value, Message):
                values[name] = self.blot_message(value)
            elif isinstance(value, str):
                values[name] = self.blot(value)
        return Message(message.template, values)


def _on_record(names: Iterable[str]) -> set[str]:
    """Return the `name_key`s of those of the names that a player or a participant has."""
    words = [fold(name).split() for name in names]
    orders = {" ".join(order) for each in words for order in rotations(each)}
    players = Player.objects.filter(folded_name__in=orders).values_list("name", flat=True)
    keys = {" ".join(sorted(each)) for each in words}
    taking_part = Participant.objects.filter(name_key__in=keys).values_list("name_key", flat=True)
    return {*map(name_key, players), *taking_part.distinct()}


def _is_part_of_other_names(text: str, mention: Mention, known: set[str]) -> bool:
    """Tell whether each word of the mention belongs to a name that reaches outside it."""
    before = _WORD.findall(text[max(mention.start - NEARBY, 0) : mention.start])[-MOST_WORDS:]
    own = _WORD.findall(text[mention.start : mention.stop])
    words = [*before, *own, *_WORD.findall(text[mention.stop : mention.stop + NEARBY])]
    first, last = len(before), len(before) + len(own)
    runs = {
        range(start, stop): " ".join(words[start:stop])
        for start in range(last)
        for stop in range(max(start, first) + 1, min(start + MOST_WORDS, len(words)) + 1)
        if start < first or stop > last
    }
    known = known | _on_record(runs.values())
    covered = {at for run, name in runs.items() if name_key(name) in known for at in run}
    return covered.issuperset(range(first, last))


def _runs_of_words(text: str, is_name: Callable[[str], bool]) -> Iterator[Mention]:
    """Try every run of words, since a digest cannot tell how its name begins."""
    words = list(_WORD.finditer(text))
    folded, at = [fold(word[0]) for word in words], 0
    while at < len(words):
        ends = () if folded[at].isdigit() else range(min(at + MOST_WORDS, len(words)), at, -1)
        end = next((end for end in ends if is_name(" ".join(folded[at:end]))), None)
        if end:
            yield Mention(words[at].start(), words[end - 1].end(), True, frozenset())
        at = end or at + 1
