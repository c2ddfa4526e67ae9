"""Look players up in bulk, fetching only those whom one report may concern."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator
from typing import Any

from rapidfuzz import process
from rapidfuzz.distance import JaroWinkler

from ratings.base.bulk import rows_where
from ratings.names.folding import fold, name_key, rotations
from ratings.names.likeness import (
    CLOSEST_FIRST,
    Likeness,
    has_initial,
    likeness,
    without_number,
)
from ratings.players.merged_records import survivor_ids
from ratings.players.models import NameWord, Player
from ratings.reports.matching.match import FoundPlayer
from ratings.tournaments.models import Spelling

PARTICLES = frozenset(("van", "de", "den", "der", "von", "le", "la", "du", "di", "da", "el", "ter"))
LEAST_SIMILAR = 0.6
MOST_PER_WORD = 25
MOST_WORDS = 8


class Directory:
    """Finds players. A merged record leads to its survivor, and an erased one to nobody."""

    def __init__(self) -> None:
        self._other_names: dict[int, set[str]] = defaultdict(set)

    def find(self, field: str, values: Iterable[Any]) -> dict[Any, list[FoundPlayer]]:
        """Return the players who have each of these values in `field`."""
        players = Player.objects.filter(erased=False)
        rows = players.values_list("pk", *FoundPlayer._fields[1:], "merged_into", field)
        found: dict[Any, list[FoundPlayer]] = {}
        merged = []
        for *details, merged_into, value in rows_where(rows, field, values):
            if merged_into is None:
                found.setdefault(value, []).append(FoundPlayer(*details))
            else:
                merged.append((value, FoundPlayer(*details)))
        merges = survivor_ids(record.key for _, record in merged)
        survivors = self.find("id", set(merges.values())) if merges else {}
        for value, record in merged:
            for survivor in survivors.get(merges.get(record.key), ()):
                self._other_names[survivor.key].add(fold(record.name))
                if survivor not in found.setdefault(value, []):
                    found[value].append(survivor)
        return found

    def likeness(self, folded_name: str, player: FoundPlayer) -> Likeness:
        """Return the closest likeness to any of the player's names that lookups have met."""
        names = (fold(player.name), *self._other_names.get(player.key, ()))
        return min((likeness(folded_name, name) for name in names), key=CLOSEST_FIRST.index)

    def named(self, folded_names: Collection[str]) -> dict[str, set[FoundPlayer]]:
        """Return the players with each name, in either order or as a saved spelling."""
        orders = {
            name: [
                " ".join(order)
                for form in {name, without_number(name)}
                for order in rotations(form.split())[:MOST_WORDS]
            ]
            for name in folded_names
        }
        found = self.find("folded_name", {order for each in orders.values() for order in each})
        spelt = self._by_saved_spelling({name_key(name) for name in folded_names})
        return {
            name: {player for order in each for player in found.get(order, ())}
            | spelt.get(name_key(name), set())
            for name, each in orders.items()
        }

    def _by_saved_spelling(self, keys: set[str]) -> dict[str, set[FoundPlayer]]:
        rows = list(
            rows_where(Spelling.objects.values_list("name_key", "player"), "name_key", keys)
        )
        players = self.find("id", {player for _, player in rows})
        found = defaultdict(set)
        for spelling, key in rows:
            for player in players.get(key, ()):
                found[spelling].add(player)
                self._other_names[player.key].add(spelling)
        return found

    def resembling(self, folded_names: Collection[str]) -> dict[str, set[FoundPlayer]]:
        """Return the players who share a word with each name, and whose other words are close."""
        sharing = _sharing_words({word for name in folded_names for word in _anchors(name)})
        keys = {name: set(_close_to(name, sharing)) for name in folded_names}
        players = self.find("id", set().union(*keys.values()))
        return {
            name: {player for key in each for player in players.get(key, ())}
            for name, each in keys.items()
        }


NamesByWord = dict[str, tuple[list[str], list[tuple[int, str]]]]
"""For a word: the rest of each name that has it, and its player's id and whole name."""


def _anchors(folded_name: str) -> list[str]:
    words = folded_name.split()[:MOST_WORDS]
    numbers = [word for word in words if word.isdigit()]
    return numbers or [word for word in words if len(word) > 1 and word not in PARTICLES] or words


def _without(word: str, folded_name: str) -> str:
    """Join the name's other words, starting after this one, so that name order is ignored."""
    before, _, after = f" {folded_name} ".partition(f" {word} ")
    return (after + before).replace(" ", "")


def _sharing_words(words: set[str]) -> NamesByWord:
    sharing: NamesByWord = defaultdict(lambda: ([], []))
    rows = NameWord.objects.values_list("word", "player", "player__folded_name")
    for word, key, name in rows_where(rows, "word", words):
        rests, players = sharing[word]
        rests.append(_without(word, name))
        players.append((key, name))
    return sharing


def _close_to(folded_name: str, sharing: NamesByWord) -> Iterator[int]:
    for word in _anchors(folded_name):
        rests, players = sharing[word]
        if not has_initial(folded_name):
            best = process.extract(
                _without(word, folded_name),
                rests,
                scorer=JaroWinkler.similarity,
                score_cutoff=LEAST_SIMILAR,
                limit=MOST_PER_WORD,
            )
            players = [players[place] for _, _, place in best]
        yield from (key for key, name in players if likeness(folded_name, name) != Likeness.OTHER)
