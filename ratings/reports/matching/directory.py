"""Look players up in bulk, fetching only those whom one report may concern."""

from collections import defaultdict
from collections.abc import Collection, Iterable
from typing import Any

from ratings.base.bulk import rows_where
from ratings.names.folding import fold, name_key, rotations
from ratings.names.likeness import CLOSEST_FIRST, Likeness, likeness, without_number
from ratings.names.searching import MOST_WORDS, close_to, resembling
from ratings.players.merged_records import survivor_ids
from ratings.players.models import NameWord, Player
from ratings.reports.matching.match import FoundPlayer
from ratings.tournaments.models import Spelling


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
        return self._players(resembling(folded_names, _names_with))

    def close_to(self, folded_names: Collection[str]) -> dict[str, set[FoundPlayer]]:
        """Return the players whose name may be another spelling of each name."""
        return self._players(close_to(folded_names, _names_with))

    def words_in_use(self, folded_names: Collection[str]) -> set[str]:
        """Return the words of these names that are also in the name of a player on record."""
        words = {word for name in folded_names for word in name.split()}
        rows = NameWord.objects.values_list("word").distinct()
        return {word for (word,) in rows_where(rows, "word", words)}

    def _players(self, keys: dict[str, set[int]]) -> dict[str, set[FoundPlayer]]:
        players = self.find("id", set().union(*keys.values()))
        return {
            name: {player for key in each for player in players.get(key, ())}
            for name, each in keys.items()
        }


def _names_with(words: set[str]) -> Iterable[tuple[str, int, str]]:
    rows = NameWord.objects.values_list("word", "player", "player__folded_name")
    return rows_where(rows, "word", words)
