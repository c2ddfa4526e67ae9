"""Bytes to text."""

import math

import charset_normalizer

from ratings.words import Refusal, say

ENCODINGS = ["utf_8", "utf_16", "cp1252"]
"""The first that fits is taken: by its letters alone, Chinese in UTF-8 can pass for cp1252."""
DOS_END_OF_FILE = "\x1a"


def decode(data: bytes) -> str:
    # At the usual threshold, a table full of ½-½ passes for noise and is turned down.
    fitting = charset_normalizer.from_bytes(data, cp_isolation=ENCODINGS, threshold=math.inf)
    best = min(fitting, key=lambda match: ENCODINGS.index(match.encoding), default=None)
    if best is None or "\0" in (text := str(best)):
        raise Refusal(say("This file cannot be read as text. Save it again, as UTF-8."))
    return text.rstrip(DOS_END_OF_FILE)
