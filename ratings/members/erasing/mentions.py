"""Find a person's name in text, in any order, letter case or accents, and blot it out."""

import re
from collections.abc import Callable, Iterable, Set
from itertools import permutations
from typing import Any

from ratings.names.folding import fold

BLOT = "[…]"
MOST_SHUFFLED_WORDS = 4
SHORTEST_SURNAME = 3
PERSONAL = re.compile(r"birth|born|year|fide|^sex$|^title$|^team$|email")
"""JSON keys of personal details, which are emptied when a name beside them is blotted."""
IDS = ("member_id", "fide_id", "unsure_id")
_WORD = re.compile(r"[^\W_](?:[^\W_]|[\u0300-\u036f]|['’`](?!s\b)(?=\w))*")


class Mentions:
    """Finds and blots folded `phrases`. Rows with a namesake's id (`spared_ids`) are kept."""

    def __init__(self, phrases: Iterable[str], spared_ids: Set[str] = frozenset()) -> None:
        self.phrases = {phrase for phrase in phrases if re.search("[a-z]", phrase)}
        self.spared_ids = spared_ids
        self._clues = {max(phrase.split(), key=len) for phrase in self.phrases}
        self._longest = max((len(phrase.split()) for phrase in self.phrases), default=0)

    def found_in(self, text: str) -> bool:
        folded = f" {fold(text)} "
        return self._has_clue(folded) and any(f" {phrase} " in folded for phrase in self.phrases)

    def blot(self, text: str) -> str:
        if not self._has_clue(fold(text)):
            return text
        return blot_phrases(text, self._longest, self.phrases.__contains__)

    def blot_json(self, value: Any) -> Any:
        if isinstance(value, str):
            return self.blot(value)
        if isinstance(value, list):
            return [self.blot_json(each) for each in value]
        if not isinstance(value, dict):
            return value
        if isinstance(value.get("name"), list) and "count" in value:
            return self._blot_columns(value)
        # A message's template is our own sentence, and must keep its placeholders.
        result = {k: each if k == "template" else self.blot_json(each) for k, each in value.items()}
        if any(isinstance(each, str) and each != result[key] for key, each in value.items()):
            result |= {key: _blank(each) for key, each in result.items() if PERSONAL.search(key)}
        return result

    def _blot_columns(self, columns: dict[str, Any]) -> dict[str, Any]:
        """Blot a report's entrants, which are stored as a list for each field."""
        result = {
            key: each.copy() if isinstance(each, list) else each for key, each in columns.items()
        }
        for row, name in enumerate(columns["name"]):
            ids = {columns[key][row] for key in IDS if key in columns}
            if self.blot(name) != name and not ids & self.spared_ids:
                result["name"][row] = BLOT
                for key in filter(PERSONAL.search, columns):
                    result[key][row] = _blank(columns[key][row])
        return result

    def _has_clue(self, folded: str) -> bool:
        return any(clue in folded for clue in self._clues)


def blot_phrases(text: str, longest: int, is_name: Callable[[str], bool]) -> str:
    """Blot each run of at most `longest` words for which, folded, `is_name` holds."""
    words = list(_WORD.finditer(text))
    folded = [fold(word[0]) for word in words]
    places, at = [], 0
    while at < len(words):
        ends = range(min(at + longest, len(words)), at, -1)
        end = next((end for end in ends if is_name(" ".join(folded[at:end]))), None)
        if end:
            places.append((words[at].start(), words[end - 1].end()))
        at = end or at + 1
    for start, stop in reversed(places):
        text = text[:start] + BLOT + text[stop:]
    return text


def _blank(value: Any) -> Any:
    return "" if isinstance(value, str) else None if isinstance(value, int) else value


def whole_names(names: Iterable[str]) -> set[str]:
    """Return each name folded, in every likely order, and with the first given name alone."""
    phrases = set()
    for name in names:
        surname, _, given = name.partition(",")
        first_given = fold(given).split()[:1]
        for words in (fold(name).split(), fold(surname).split() + first_given):
            phrases |= {" ".join(words[at:] + words[:at]) for at in range(len(words))}
            if len(words) <= MOST_SHUFFLED_WORDS:
                phrases |= set(map(" ".join, permutations(words)))
    return phrases


def surnames(names: Iterable[str]) -> set[str]:
    found = {fold(name.partition(",")[0]) for name in names if "," in name}
    return {surname for surname in found if len(surname) >= SHORTEST_SURNAME}
