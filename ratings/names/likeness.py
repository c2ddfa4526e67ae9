"""Decide whether two names are the same, in whichever order their words come.

`likeness` gives the degree, and each caller chooses which degrees it accepts. `same_name_keys`
finds the names that are `SAME` through a dict, without comparing every pair.
"""

from enum import StrEnum
from string import ascii_lowercase

from rapidfuzz.distance import OSA

from ratings.names.folding import fold, rotations
from ratings.names.particles import PARTICLES, without_particles

SHORTEST_CUT_NAME = 16
"""No format cuts a name shorter than this."""
LONG_WORD = 8
"""From this length a word may hold two typos."""


class Likeness(StrEnum):
    """How a name relates to another, the closest first."""

    SAME = "same"
    LONGER = "longer"
    """One has a further name, or was cut off."""
    TYPO = "typo"
    VAGUE = "vague"
    """An initial for a name, a surname alone, or names one initial apart."""
    OTHER = "other"


CLOSEST_FIRST = list(Likeness)


def likeness(one: str, other: str) -> Likeness:
    """Compare two folded names. The answer is the same either way round."""
    words, other_words = one.split(), other.split()
    if not words or not other_words:
        return Likeness.OTHER
    if same_name_keys(one) & same_name_keys(other):
        return Likeness.SAME
    if _numbers_in(words) != _numbers_in(other_words):
        for numbered, plain in ((one, other_words), (other, words)):
            if _spellings(without_number(numbered).split()) & _spellings(plain):
                return Likeness.VAGUE
        return Likeness.OTHER
    shorter, longer = sorted((one, other), key=len)
    if (
        len(shorter) >= SHORTEST_CUT_NAME
        and longer.startswith(shorter)
        and not has_initial(shorter)
    ):
        return Likeness.LONGER
    found = _word_by_word(*sorted((words, other_words), key=len))
    if found in (Likeness.VAGUE, Likeness.OTHER) and _one_slip_when_joined(words, other_words):
        return Likeness.TYPO
    return found


def same_name_keys(folded_name: str) -> set[str]:
    """Return lookup keys for a name. Two names are `SAME` exactly when they share one."""
    words = folded_name.split()
    return {" ".join(sorted(words)), *_spellings(words)} - {""}


def names_resemble(one: str, other: str) -> bool:
    """Tell whether two names, as they are written, are alike in any degree."""
    return likeness(fold(one), fold(other)) is not Likeness.OTHER


def may_share_id(one: str, other: str) -> bool:
    """Tell whether two names that come with one id can be one person's.

    The id is strong evidence, so a missing name will do, and so will one word in common,
    other than a particle.
    """
    if one == other or not one or not other:
        return True
    shared = set(without_particles(fold(one).split())) & set(fold(other).split())
    return any(len(word) > 2 for word in shared) or names_resemble(one, other)


def has_initial(folded_name: str) -> bool:
    """Tell whether the name has fewer than two words written out, not counting particles."""
    words = without_particles(folded_name.split())
    return sum(len(word) > 1 or word.isdigit() for word in words) < 2


def without_number(folded_name: str) -> str:
    """Drop a rating or id that was typed after a whole name."""
    name, _, last = folded_name.rpartition(" ")
    return name if last.isdigit() and not has_initial(name) else folded_name


def digits_swapped(one: str, other: str) -> bool:
    return OSA.distance(one, other, score_cutoff=1) == 1 and sorted(one) == sorted(other)


def _spellings(words: list[str]) -> set[str]:
    """Join each rotation of the words, so that “Van Damme” is “Vandamme”. Numbers stay apart."""
    glue = " " if _numbers_in(words) else ""
    return {glue.join(order) for order in rotations(words)}


def _numbers_in(words: list[str]) -> list[str]:
    return sorted(word.lstrip(ascii_lowercase) for word in words if word[-1].isdigit())


def _word_by_word(fewer: list[str], more: list[str]) -> Likeness:
    """Pair each word of the shorter name with its closest, and grade by the worst pair."""
    left, unmatched = list(more), []
    for word in fewer:
        if word in left:
            left.remove(word)
        else:
            unmatched.append(word)
    if not unmatched:
        return Likeness.VAGUE if has_initial(" ".join(fewer)) else Likeness.LONGER
    shared = [word for word in fewer if word not in unmatched]
    if len(unmatched) > 2 or max(map(len, shared), default=0) == 1:
        return Likeness.OTHER
    found = []
    for word in unmatched:
        grades = {other: _word_likeness(word, other, len(fewer) == len(more)) for other in left}
        closest = min(grades, key=lambda other: CLOSEST_FIRST.index(grades[other]))
        left.remove(closest)
        found.append(grades[closest])
    worst = max(found, key=CLOSEST_FIRST.index)
    if not shared and worst is not Likeness.TYPO:
        return Likeness.OTHER
    return Likeness.VAGUE if worst is Likeness.TYPO and len(unmatched) > 1 else worst


def _word_likeness(one: str, other: str, as_many_words: bool) -> Likeness:
    shorter, longer = sorted((one, other), key=len)
    if len(shorter) > 1 and (one in PARTICLES) != (other in PARTICLES):
        # “De” is not “Dekkerman” cut off, and “Jan” is no slip for a “Van” that the name lacks.
        mistyped = as_many_words and len(longer) > 2 and OSA.distance(one, other) == 1
        return Likeness.TYPO if mistyped else Likeness.OTHER
    slips = 2 if len(shorter) >= LONG_WORD else 1
    if len(longer) > 2 and len(shorter) > 1 and OSA.distance(one, other) <= slips:
        return Likeness.TYPO
    if longer.startswith(shorter) or len(longer) == 1:
        return Likeness.VAGUE
    return Likeness.OTHER


def _one_slip_when_joined(words: list[str], other_words: list[str]) -> bool:
    joined = "".join(words)
    written_out = min(map(len, (*words, *other_words))) > 1
    return (
        written_out
        and len(joined) >= LONG_WORD
        and any(
            OSA.distance(joined, other, score_cutoff=1) == 1 for other in _spellings(other_words)
        )
    )
