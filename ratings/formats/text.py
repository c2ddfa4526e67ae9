"""Bytes to text."""

import charset_normalizer

from ratings.words import Refusal, say

DOS_END_OF_FILE = "\x1a"


def decode(data: bytes) -> str:
    best = charset_normalizer.from_bytes(data, cp_isolation=["utf_8", "utf_16", "cp1252"]).best()
    if best is None or "\0" in (text := str(best)):
        raise Refusal(say("This file cannot be read as text. Save it again, as UTF-8."))
    return text.rstrip(DOS_END_OF_FILE)
