"""Standard, rapid or blitz: the speeds of play that a file leaves open."""

import re

from ratings.names import fold

SPEEDS = ("standard", "rapid", "blitz")

_WORDS = {
    "standard": re.compile(
        r"\b(standaa?rd|standard|classical|classique|klassiek|klassisch|turnierschach|lente?)\b"
    ),
    "rapid": re.compile(r"\brapid|\bschnellschach"),
    "blitz": re.compile(r"blitz|\bbullet\b|\bsnel(schaak|schaken|dam)"),
}


def speeds_named(text: str) -> set[str]:
    """Return the speeds that the text names in English, Dutch, French or German."""
    words = fold(text[:400])
    return {speed for speed, pattern in _WORDS.items() if pattern.search(words)}
