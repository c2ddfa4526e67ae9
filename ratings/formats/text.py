"""Bytes to text."""

import math

import charset_normalizer

from ratings.words import Refusal, say

ENCODINGS = ["utf_8", "utf_16", "cp1252"]
DOS_END_OF_FILE = "\x1a"


def decode(data: bytes) -> str:
    # At the usual threshold, a table full of ½-½ passes for noise and is turned down.
    best = charset_normalizer.from_bytes(data, cp_isolation=ENCODINGS, threshold=math.inf).best()
    if best is None or "\0" in (text := str(best)):
        raise Refusal(say("This file cannot be read as text. Save it again, as UTF-8."))
    return text.rstrip(DOS_END_OF_FILE)
