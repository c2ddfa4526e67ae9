"""Read what someone typed into a search box as the words that names really have.

A reading is a list of terms, and a name fits it if it has them all, in any order. The exact
readings differ only in where the spaces go. The near ones mend a slip or a particle.
"""

from collections.abc import Callable, Collection, Iterator, Mapping
from itertools import accumulate, islice, pairwise
from string import ascii_lowercase
from typing import NamedTuple

from ratings.names.closeness import respellings
from ratings.names.folding import fold
from ratings.names.particles import PARTICLES, without_particles

LONGEST_TEXT, LONGEST_WORD, MOST_WORDS = 200, 40, 6
MOST_LETTERS = 60
"""A longer text is taken only as it was typed."""
MOST_READINGS, MOST_MENDED = 8, 16
SHORTEST_PREFIX = 3
"""For the end of a word that was cut in pieces."""
SLIP_LENGTHS = range(3, 25)
LONGEST_PARTICLE = max(map(len, PARTICLES))

NextWords = Callable[[Collection[str]], Mapping[str, str]]
"""Gives for each text the first word, in ASCII order, that any name has from that text on."""


class Term(NamedTuple):
    """A word that a name must have: one that starts with `prefix`, or else one of `words`."""

    prefix: str = ""
    words: tuple[str, ...] = ()

    def parts(self) -> list[str]:
        """Return the texts of which a fitting name holds one, given a space at either end."""
        return [f" {word} " for word in self.words] or [f" {self.prefix}"]


Reading = tuple[Term, ...]


def typed_words(text: str) -> list[str]:
    return [word[:LONGEST_WORD] for word in fold(text[:LONGEST_TEXT]).split()[:MOST_WORDS]]


def fits(reading: Reading, folded_name: str) -> bool:
    spaced = f" {folded_name} "
    return all(any(part in spaced for part in term.parts()) for term in reading)


class Readings:
    """The ways to read some typed words, each kind with the likeliest first."""

    def __init__(self, words: list[str], next_words: NextWords) -> None:
        self._words, self._next_words = words, next_words
        self._letters = "".join(words) if sum(map(len, words)) <= MOST_LETTERS else ""
        # Particles and initials alone are near half of all names.
        self._is_telling = self._letters and any(len(word) > 2 for word in without_particles(words))
        self._spaces = [0, *accumulate(map(len, words))]
        pieces = dict(self._pieces())
        following = next_words(set(pieces.values()))
        self._terms = {
            stretch: term
            for stretch, piece in pieces.items()
            if (term := self._term(*stretch, piece, following.get(piece, "")))
        }
        self._known = {piece for piece, word in following.items() if piece == word}
        self._cut: dict[tuple[int, int], list[Reading]] = {}

    def exact(self) -> list[Reading]:
        """Return the words as typed, and then with “Desmet” split and “De Smet” joined."""
        as_typed = tuple(map(Term, self._words))
        if not self._letters:
            return [as_typed]
        is_possible = all(stretch in self._terms for stretch in pairwise(self._spaces))
        return list(dict.fromkeys([*[as_typed] * is_possible, *self._cuts(0, len(self._letters))]))

    def near(self) -> Iterator[Reading]:
        """Yield the readings with one slip mended, and then those with other particles."""
        if self._is_telling:
            yield from self._one_slip()
            yield from self._other_particles()

    def far(self) -> Iterator[Reading]:
        """Yield the last resort, in which each word may hold a slip."""
        if self._is_telling and len(self._words) > 1:
            known = self._known_of({word: {word, *_slips(word)} for word in self._words})
            if all(known.values()):
                yield tuple(Term(words=words) for words in known.values())

    def _pieces(self) -> Iterator[tuple[tuple[int, int], str]]:
        for start in range(len(self._letters)):
            for end in range(start + 1, min(start + LONGEST_WORD, len(self._letters)) + 1):
                yield (start, end), self._letters[start:end]

    def _term(self, start: int, end: int, piece: str, next_word: str) -> Term | None:
        """Return the term for this stretch of the letters, if a name may have it."""
        opens, closes = start in self._spaces, end in self._spaces
        if not (piece.isalpha() or (start, end) in pairwise(self._spaces)):
            return None
        if closes and (opens or len(piece) >= SHORTEST_PREFIX):
            return Term(piece) if next_word.startswith(piece) else None
        # A single letter opens “D Hondt”. Anywhere else it would match some initial.
        is_word = piece == next_word and (opens or len(piece) > 1)
        return Term(words=(piece,)) if is_word or piece in PARTICLES else None

    def _cuts(self, start: int, end: int) -> list[Reading]:
        """Return the ways to cut a stretch into terms, those with the fewest first."""
        if start == end:
            return [()]
        if (start, end) not in self._cut:
            found = [
                (term, *rest)
                for middle in range(start + 1, end + 1)
                if (term := self._terms.get((start, middle)))
                for rest in self._cuts(middle, end)
            ]
            self._cut[start, end] = sorted(found, key=len)[:MOST_READINGS]
        return self._cut[start, end]

    def _one_slip(self) -> Iterator[Reading]:
        size = len(self._letters)
        suspects = [
            (piece, (*before, *after))
            for (start, end), piece in self._pieces()
            if piece.isalpha() and (len(piece) in SLIP_LENGTHS or self._may_be_particle(start, end))
            for before in self._cuts(0, start)[:2]
            for after in self._cuts(end, size)[:2]
        ]
        suspects.sort(key=lambda suspect: (len(suspect[1]), suspect[0] in self._known))
        del suspects[3 * MOST_MENDED :]
        mended = self._known_of({piece: _slips(piece) for piece, _rest in suspects})
        readings = ((Term(words=mended[piece]), *rest) for piece, rest in suspects if mended[piece])
        yield from islice(readings, MOST_MENDED)

    def _may_be_particle(self, start: int, end: int) -> bool:
        return start in self._spaces and end - start == 2 < len(self._letters)

    def _other_particles(self) -> Iterator[Reading]:
        """Leave out the particles that were typed, and let a word have one joined to it."""
        cuts = (
            [term.prefix or term.words[0] for term in reading]
            for reading in self._cuts(0, len(self._letters))
        )
        cores = dict.fromkeys(tuple(without_particles(each)) for each in (self._words, *cuts))
        known = self._known_of(
            {word: {word, *(each + word for each in PARTICLES)} for core in cores for word in core}
        )
        for core in cores:
            if core and all(known[word] for word in core):
                yield tuple(Term(words=known[word]) for word in core)

    def _known_of(self, guesses: dict[str, set[str]]) -> dict[str, tuple[str, ...]]:
        """Keep of each set of guesses those that are a word of some name."""
        following = self._next_words(set().union(*guesses.values()))
        known = {text for text, word in following.items() if text == word}
        return {key: tuple(sorted(words & known)) for key, words in guesses.items()}


def _slips(word: str) -> set[str]:
    """Return the word with one letter more, less, changed or swapped, or a sound respelt."""
    if not word.isalpha() or len(word) > SLIP_LENGTHS[-1]:
        return set()
    swaps, slips = set(), set()
    for at in range(len(word) + 1):
        head, tail = word[:at], word[at:]
        swaps.add(head + tail[1:2] + tail[:1] + tail[2:])
        slips.add(head + tail[1:])
        slips |= {head + letter + rest for letter in ascii_lowercase for rest in (tail, tail[1:])}
    if len(word) not in SLIP_LENGTHS:
        return (slips | swaps) & PARTICLES - {word}
    # The two letters may have been swapped across the space of “De Smet”.
    early = (swap for swap in swaps if swap[:LONGEST_PARTICLE] != word[:LONGEST_PARTICLE])
    parted = {swap.removeprefix(each) for swap in early for each in PARTICLES}
    unjoined = {word.removeprefix(particle) for particle in PARTICLES}
    found = slips | swaps | {each for each in parted if len(each) in SLIP_LENGTHS}
    return (found | respellings(word) - unjoined) - {word}
