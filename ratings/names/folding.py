"""Normalise names, so that case, accents and punctuation do not matter."""

import re

from anyascii import anyascii

_APOSTROPHES = re.compile(r"['`]")
_WORD = re.compile(r"[a-z0-9]+")


def fold(name: str) -> str:
    """Reduce a name to lower-case ASCII words: “D'Hondt, Zoë” becomes “dhondt zoe”."""
    plain = name if name.isascii() else anyascii(name)
    return " ".join(_WORD.findall(_APOSTROPHES.sub("", plain.lower())))


def name_key(name: str) -> str:
    """Return the folded words in alphabetical order, so that name order does not matter."""
    return " ".join(sorted(fold(name).split()))


def rotations(words: list[str]) -> list[list[str]]:
    return [words[cut:] + words[:cut] for cut in range(len(words))]
