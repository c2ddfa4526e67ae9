"""Find people in text, and blot them out. Hiding and erasing both use this."""

import re
from bisect import bisect_left
from collections import defaultdict
from collections.abc import Iterable, Iterator
from functools import lru_cache
from typing import NamedTuple

from ratings.names.folding import fold
from ratings.names.forms import in_any_order, readings

BLOT = "[…]"
SHORTEST_SURNAME = 3
SHORTEST_RUN_TOGETHER = 10
"""From this length one word can be a whole name, as in an address. “Jansen” is not Jan Sen."""
MOST_INITIALS = 3
_WORD = re.compile(r"\d+|[^\W\d_](?:[^\W\d_]|[\u0300-\u036f])*")
_BESIDE_INITIAL = re.compile(r"[\s.,_(-]{1,3}")


class Mention(NamedTuple):
    """`text[start:stop]` names one of `people`.

    It is `sure` for a whole name, or a surname with an initial. A surname alone and a name of one
    word are doubtful: they may be a relative, a town or a month.
    """

    start: int
    stop: int
    sure: bool
    people: frozenset[int]


class NameFinder:
    """Finds names in any order, case or accents, and with their particles joined or split.

    Both arguments pair a person's key with a name, and a person may have several. `spellings` have
    their words in no known order, so they are found only whole. The time that a text takes hardly
    depends on the number of people.
    """

    def __init__(
        self, names: Iterable[tuple[int, str]], spellings: Iterable[tuple[int, str]] = ()
    ) -> None:
        self._whole: dict[str, set[int]] = defaultdict(set)
        self._alone: dict[str, set[int]] = defaultdict(set)
        self._given: dict[str, set[tuple[int, tuple[str, ...]]]] = defaultdict(set)
        for person, name in names:
            self._learn(person, name)
        for person, spelling in spellings:
            if len(words := fold(spelling).split()) > 1:
                _add(self._whole, in_any_order(words), person)
        self._forms = sorted({*self._whole, *self._alone, *self._given})

    def _learn(self, person: int, name: str) -> None:
        for reading in readings(name):
            surnames = reading.surname_forms()
            if not reading.given:
                _add(self._alone, surnames, person)
                continue
            alone = (*surnames, *reading.surname_halves())
            _add(self._alone, (each for each in alone if len(each) >= SHORTEST_SURNAME), person)
            if len(reading.given[0]) > 1:  # A mere initial is found beside the surname.
                _add(self._whole, reading.whole_forms(), person)
            for surname in surnames:
                if len(surname) > 1 and not surname.isdigit():
                    self._given[surname].add((person, reading.given))

    def find(self, text: str) -> list[Mention]:
        """Return the mentions from left to right. No two of them overlap."""
        if not self._forms:
            return []
        found = list(self._candidates(_Words(text)))
        sure = _merged(each for each in found if each.sure)
        starts = [each.start for each in sure]

        def is_free(mention: Mention) -> bool:
            before = bisect_left(starts, mention.stop)
            return not before or sure[before - 1].stop <= mention.start

        return sorted(sure + _merged(each for each in found if not each.sure and is_free(each)))

    def may_be_in(self, text: str) -> bool:
        """Rule a long text out quickly. Unlike `find`, this is slow for many people."""
        letters = fold(text).replace(" ", "")
        return any(form in letters for form in self._forms)

    def called(self, name: str) -> frozenset[int]:
        """Return whose name this is as a whole. “Verbeek, Jan” is not the member “Jan”."""
        words = _Words(name)
        named = [at for at, word in enumerate(words.folded) if not word.isdigit()]
        if not named:
            return frozenset()
        start, stop = words.span(named[0], named[-1])
        return frozenset(
            person
            for each in self._candidates(words)
            if each.sure and each.start <= start and each.stop >= stop
            for person in each.people
        )

    def _candidates(self, words: "_Words") -> Iterator[Mention]:
        for first, last, form in self._runs(words):
            if form in self._whole and (last > first or len(form) >= SHORTEST_RUN_TOGETHER):
                yield Mention(*words.span(first, last), True, frozenset(self._whole[form]))
            if form in self._alone:
                yield Mention(*words.span(first, last), False, frozenset(self._alone[form]))
            for person, given in self._given.get(form, ()):
                for span in words.with_initials(first, last, given):
                    yield Mention(*span, True, frozenset([person]))

    def _runs(self, words: "_Words") -> Iterator[tuple[int, int, str]]:
        """Yield each run of words with which some form begins: its first, its last, its letters."""
        forms, folded = self._forms, words.folded
        for first in range(len(folded)):
            letters = ""
            for last in range(first, len(folded)):
                letters += folded[last]
                at = bisect_left(forms, letters)
                if at == len(forms) or not forms[at].startswith(letters):
                    break
                yield first, last, letters


def blot(text: str, mentions: Iterable[Mention]) -> str:
    """Replace those mentions, which `find` gave for this text."""
    parts, at = [], 0
    for mention in sorted(mentions):
        parts += [text[at : mention.start], BLOT]
        at = mention.stop
    return "".join(parts) + text[at:]


class _Words:
    def __init__(self, text: str) -> None:
        self._text = text
        self._found = [word for word in _WORD.finditer(text) if _letters(word[0])]
        self.folded = [_letters(word[0]) for word in self._found]

    def span(self, first: int, last: int) -> tuple[int, int]:
        return self._found[first].start(), self._found[last].end()

    def with_initials(
        self, first: int, last: int, given: tuple[str, ...]
    ) -> Iterator[tuple[int, int]]:
        """Yield the span of a surname with the initials before or after it, if they fit."""
        initials = "".join(word[0] for word in given)
        before = self._initials(first, -1, initials)
        if before and before[-1] and self.folded[before[-1] - 1] == given[0]:
            yield self.span(before[-1] - 1, last)  # As in “Jan M. Peeters”.
        for at in before:
            if self.folded[at][0] == initials[0]:
                yield self.span(at, last)
        after = self._initials(last, 1, initials)
        if after and self.folded[after[0]][0] == initials[0]:
            yield self.span(first, after[: len(initials)][-1])

    def _initials(self, beside: int, step: int, own: str) -> list[int]:
        """Return the places of the initials to the left or the right of a word, nearest first."""
        places: list[int] = []
        for at in range(beside + step, beside + step * (MOST_INITIALS + 1), step):
            if not 0 <= at < len(self.folded) or not self._is_initial(at, own):
                break
            left, right = sorted((at, at - step))
            gap = self._text[self._found[left].end() : self._found[right].start()]
            if not _BESIDE_INITIAL.fullmatch(gap):
                break
            places.append(at)
        return places

    def _is_initial(self, at: int, own: str) -> bool:
        word, letters = self._found[at], self.folded[at]
        if len(letters) > 1:
            return letters == own and word[0].isupper()
        # “a” and “à” are words.
        is_word = (
            letters == "a" and word[0].islower() and not self._text.startswith(".", word.end())
        )
        return letters.isalpha() and not is_word


@lru_cache(maxsize=20_000)
def _letters(word: str) -> str:
    return fold(word).replace(" ", "")


def _add(index: dict[str, set[int]], forms: Iterable[str], person: int) -> None:
    for form in forms:
        if not form.isdigit():
            index[form].add(person)


def _merged(mentions: Iterable[Mention]) -> list[Mention]:
    merged: list[Mention] = []
    for each in sorted(mentions, key=lambda mention: mention.start):
        if merged and each.start < (last := merged[-1]).stop:
            stop = max(last.stop, each.stop)
            merged[-1] = last._replace(stop=stop, people=last.people | each.people)
        else:
            merged.append(each)
    return merged
