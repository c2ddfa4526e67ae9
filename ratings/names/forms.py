"""The ways in which one name is written. Each is folded and has no spaces, so that “Van Damme”
and “Vandamme” are one form."""

from collections.abc import Iterator
from itertools import permutations, takewhile
from typing import NamedTuple
from unicodedata import normalize

from ratings.names.folding import fold, rotations
from ratings.names.particles import PARTICLES, without_particles

MOST_SHUFFLED_WORDS = 4
_UMLAUTS = str.maketrans({"ä": "ae", "ö": "oe", "ü": "ue", "ø": "oe", "å": "aa"})


class Reading(NamedTuple):
    """A name, divided into the folded words of its surname and those of its given names."""

    surname: tuple[str, ...]
    given: tuple[str, ...]

    def surname_forms(self) -> set[str]:
        """Return the surname in full, and with two particles cut short, as in “v.d. Berg”."""
        particles = list(takewhile(PARTICLES.__contains__, self.surname[:-1]))
        forms = {"".join(self.surname)}
        if "".join(particles) in ("vande", "vanden", "vander"):
            forms.add("vd" + "".join(self.surname[len(particles) :]))
        return forms

    def surname_halves(self) -> list[str]:
        """Return the parts of a double surname, which people also use alone."""
        words = without_particles(self.surname)
        return words if len(words) > 1 else []

    def whole_forms(self) -> set[str]:
        """Return the name in every likely order, also with the first given name alone."""
        forms: set[str] = set()
        for given in {self.given, self.given[:1]}:
            forms |= in_any_order([*self.surname, *given])
            for surname in self.surname_forms():
                forms |= in_any_order([surname, "".join(given)])
        return forms


def in_any_order(words: list[str]) -> set[str]:
    orders = permutations(words) if len(words) <= MOST_SHUFFLED_WORDS else rotations(words)
    return set(map("".join, orders))


def readings(name: str) -> Iterator[Reading]:
    """Divide a name at its comma. Without one, the given name may be first or last."""
    lower = normalize("NFC", name).lower()
    for spelling in {lower, lower.translate(_UMLAUTS)}:
        surname, _, given = (fold(part).split() for part in spelling.partition(","))
        if surname and given:
            while len(given) > 1 and given[-1] in PARTICLES:  # As in “Berg, Jan van den”.
                surname.insert(0, given.pop())
            yield Reading(tuple(surname), tuple(given))
        elif len(words := (*surname, *given)) == 1:
            yield Reading(words, ())
        elif words:
            yield from (Reading(words[1:], words[:1]), Reading(words[:-1], words[-1:]))
            if len(without_particles(words)) > 2:
                yield Reading(words[-1:], words[:-1])
