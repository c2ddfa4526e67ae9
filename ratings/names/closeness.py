"""Names that are further apart than a typo, and may still be one person's.

That is never enough to link them. It is a reason to ask before calling someone a guest.
"""

import re

from rapidfuzz.distance import OSA

from ratings.names.folding import rotations
from ratings.names.particles import PARTICLES, without_particles

SAME_SOUNDS = (
    ("sh", "sch", "ch"),
    ("ks", "x"),
    ("k", "ck", "c", "q"),
    ("h", "kh"),
    ("f", "ph"),
    ("t", "th", "dt"),
    ("g", "gh"),
    ("v", "w", "ff"),
    ("s", "z"),
    ("i", "y", "j", "ij", "ii"),
    ("u", "ou", "ue"),
    ("a", "ae"),
    ("o", "oe"),
)
"""Ways to write one sound, in transcriptions and in older Dutch. The first stands for all."""
LEAST_ALIKE = 0.7
SHORTEST_PART = 4
"""A short form such as “Lotte” for “Charlotte” has at least this many letters."""
LETTERS_PER_SLIP = 7
LONGEST_WORD = 30

_SOUND_OF = {spelling: sounds[0] for sounds in SAME_SOUNDS for spelling in sounds}
_SPELLING = re.compile("|".join(sorted(_SOUND_OF, key=len, reverse=True)))
_DOUBLED = re.compile(r"(.)\1+")


def are_close(one: str, other: str) -> bool:
    """Tell whether two folded names are near enough to ask. Each needs two words written out."""
    if any(letter.isdigit() for letter in one + other):
        return False
    fewer, more = sorted((_sounds(one), _sounds(other)), key=len)
    if len(fewer) < 2:
        return False
    return _pair_up(fewer, more) or _pair_up(more, fewer) or _close_when_joined(one, other)


def respellings(word: str) -> set[str]:
    """Return what the word becomes by one slip, another way to write a sound, or no particle."""
    word = word[:LONGEST_WORD]
    found = {word.removeprefix(particle) for particle in PARTICLES}
    for at, letter in enumerate(word):
        before, after = word[:at], word[at + 1 :]
        found |= {before + after, before + 2 * letter + after}
        found.add(before + after[:1] + letter + after[1:])
        for sounds in SAME_SOUNDS:
            for written in (each for each in sounds if word.startswith(each, at)):
                found |= {before + each + word[at + len(written) :] for each in sounds}
    return {each for each in without_particles(found) if len(each) > 2}


def _sound(word: str) -> str:
    return _DOUBLED.sub(r"\1", _SPELLING.sub(lambda found: _SOUND_OF[found[0]], word))


def _sounds(folded_name: str) -> list[str]:
    return [_sound(word) for word in without_particles(folded_name.split()) if len(word) > 1]


def _pair_up(words: list[str], others: list[str]) -> bool:
    """Tell whether each word has a near one of its own among the others."""
    left = list(others)
    for word in words:
        near = [other for other in left if _are_near(word, other)]
        if not near:
            return False
        left.remove(word if word in near else near[0])
    return True


def _are_near(one: str, other: str) -> bool:
    shorter, longer = sorted((one, other), key=len)
    if len(shorter) >= SHORTEST_PART and (longer.startswith(shorter) or longer.endswith(shorter)):
        return True
    return OSA.normalized_similarity(one, other) >= LEAST_ALIKE


def _close_when_joined(one: str, other: str) -> bool:
    """Compare without spaces, for names that are cut into words differently."""
    words, other_words = one.split(), other.split()
    if len(words) == len(other_words):
        return False
    joined = "".join(map(_sound, words))
    orders = ["".join(order) for order in rotations(list(map(_sound, other_words)))]
    slips = min(len(joined), len(orders[0])) // LETTERS_PER_SLIP
    return any(OSA.distance(joined, order, score_cutoff=slips) <= slips for order in orders)
