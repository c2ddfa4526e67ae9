"""Decode bytes, and clean the text of what cannot be seen or stored."""

import math
import re
import unicodedata

import charset_normalizer

from ratings.words import Refusal, say

ENCODINGS = ["utf_8", "utf_16", "cp1252"]
"""The first that fits is taken: by its letters alone, Chinese in UTF-8 can pass for cp1252."""
DOS_END_OF_FILE = "\x1a"
_CONTROL = re.compile(r"[\x00-\x1f\x7f-\x9f]")
# Lone surrogates, which cannot be encoded, and marks that are invisible or turn text around.
_INVISIBLE = re.compile(
    r"[\ud800-\udfff\xad\u200b\u200e\u200f\u202a-\u202e\u2066-\u2069\ufeff\ufffe\uffff]"
)


def decode(data: bytes) -> str:
    # At the usual threshold, a table full of ½-½ passes for noise and is turned down.
    fitting = charset_normalizer.from_bytes(data, cp_isolation=ENCODINGS, threshold=math.inf)
    best = min(fitting, key=lambda match: ENCODINGS.index(match.encoding), default=None)
    if best is None or "\0" in (text := str(best)):
        raise Refusal(say("This file cannot be read as text. Save it again, as UTF-8."))
    return text.rstrip(DOS_END_OF_FILE)


def plain_text(text: str) -> str:
    """Return the text in NFC, on one line, with single spaces and no invisible characters."""
    if not text.isprintable():
        text = _CONTROL.sub(" ", _INVISIBLE.sub("", text))
    return unicodedata.normalize("NFC", " ".join(text.split()))
