"""Standard, rapid or blitz: the speeds of play that a file leaves open."""

import re
from collections.abc import Set

from ratings.names.folding import fold

SPEEDS = ("standard", "rapid", "blitz")

_WORDS = {
    "standard": re.compile(
        r"\b(standaa?rd|classical|classique|klassiek|klassisch|turnierschach|lente?)\b"
    ),
    "rapid": re.compile(r"\brapid|\bschnellschach"),
    "blitz": re.compile(r"blitz|\bbullet\b|\bsnel(schaak|schaken|dam)"),
}


def speeds_named(text: str) -> set[str]:
    """Return the speeds that the text names in English, Dutch, French or German."""
    words = fold(text[:400])
    return {speed for speed, pattern in _WORDS.items() if pattern.search(words)}


def agreed(*hints: Set[str]) -> set[str]:
    """Return the speeds that all hints allow or, if they contradict each other, that any does.

    An empty hint says nothing.
    """
    given = [hint for hint in hints if hint]
    anywhere = {speed for hint in given for speed in hint}
    return anywhere.intersection(*given) or anywhere


def in_order(speeds: Set[str]) -> tuple[str, ...]:
    return tuple(speed for speed in SPEEDS if speed in speeds)
