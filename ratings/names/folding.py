"""Normalise names, so that case, accents and punctuation do not matter."""

import re
import unicodedata
from functools import lru_cache

from anyascii import anyascii

_APOSTROPHES = re.compile(r"['`]")
_WORD = re.compile(r"[a-z0-9]+")
_LATIN = [chr(code) for code in range(0x250)] + ["‘", "’"]


def fold(name: str) -> str:
    """Reduce a name to lower-case ASCII words: “D'Hondt, Zoë” becomes “dhondt zoe”."""
    plain = name if name.isascii() else anyascii(name)
    return " ".join(_WORD.findall(_APOSTROPHES.sub("", plain.lower())))


def name_key(name: str) -> str:
    """Return the folded words in alphabetical order, so that name order does not matter."""
    return " ".join(sorted(fold(name).split()))


def rotations(words: list[str]) -> list[list[str]]:
    return [words[cut:] + words[:cut] for cut in range(len(words))]


def loose_pattern(text: str) -> str:
    """Return a regular expression that finds the text whatever its case and accents.

    Each letter lists its forms, since what a database takes for the same depends on its collation.
    """
    return "".join(map(_any_form_of, unicodedata.normalize("NFC", text)))


@lru_cache(maxsize=256)
def _any_form_of(letter: str) -> str:
    plain = anyascii(letter).lower()
    forms = {each for each in _LATIN if plain and anyascii(each).lower() == plain}
    forms |= {each for each in (letter, letter.lower(), letter.upper()) if len(each) == 1}
    return f"[{re.escape(''.join(sorted(forms)))}]"
