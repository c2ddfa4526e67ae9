"""Recognise an erased name in an old file, without keeping the name."""

from collections.abc import Iterable, Sequence

from ratings.lists.erased_names import name_digest
from ratings.lists.models import ErasedName
from ratings.members.erasing.mentions import blot_phrases
from ratings.players.models import Player
from ratings.words import Message

MOST_WORDS = 6


def remember_erased(names: Iterable[str], records: Sequence[Player]) -> None:
    """Keep a digest of each spelling. `records` are the person's, and none for a guest."""
    player = next((record for record in records if not record.merged_into_id), None)
    digests = {name_digest(name) for name in names if " " in name}
    ErasedName.objects.bulk_create(ErasedName(digest=each, player=player) for each in digests)


class ErasedNames:
    def __init__(self) -> None:
        self._players = dict(ErasedName.objects.values_list("digest", "player"))

    def __contains__(self, name: str) -> bool:
        return bool(self._players) and name_digest(name) in self._players

    def player_of(self, name: str) -> int | None:
        """Return the id of the erased player who had this name, or None for a guest."""
        return self._players.get(name_digest(name))

    def blot(self, text: str) -> str:
        return blot_phrases(text, MOST_WORDS, self.__contains__) if self._players else text

    def blot_message(self, message: Message) -> Message:
        values = dict(message.values)
        for name, value in values.items():
            if isinstance(value, Message):
                values[name] = self.blot_message(value)
            elif isinstance(value, str):
                values[name] = self.blot(value)
        return Message(message.template, values)
