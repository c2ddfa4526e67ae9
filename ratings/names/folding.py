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
