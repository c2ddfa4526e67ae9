"""Names reduced to what stays the same however they are typed."""

import re

from anyascii import anyascii

_APOSTROPHES = re.compile(r"['`]")
_WORD = re.compile(r"[a-z0-9]+")


def fold(name: str) -> str:
    """Lower-case ASCII words: “D'Hondt, Zoë” becomes “dhondt zoe”."""
    plain = name if name.isascii() else anyascii(name)
    return " ".join(_WORD.findall(_APOSTROPHES.sub("", plain.lower())))


def name_key(name: str) -> str:
    """The folded words in alphabetical order, so that either name order gives the same key."""
    return " ".join(sorted(fold(name).split()))


def rotations(words: list[str]) -> list[list[str]]:
    return [words[cut:] + words[:cut] for cut in range(len(words))]


def spellings(words: list[str]) -> set[str]:
    """Without spaces, so that “Van Damme” is “Vandamme”. Numbers stay apart."""
    glue = " " if numbers_in(words) else ""
    return {glue.join(order) for order in rotations(words)}


def numbers_in(words: list[str]) -> list[str]:
    return sorted(word.lstrip("abcdefghijklmnopqrstuvwxyz") for word in words if word[-1].isdigit())
