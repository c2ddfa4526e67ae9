"""Decode bytes, and clean the text of what cannot be seen or stored."""

import re
import unicodedata

from ratings.formats.parsing.encodings import decoded
from ratings.words import Refusal, say

DOS_END_OF_FILE = "\x1a"
_CONTROL = re.compile(r"[\x00-\x1f\x7f-\x9f]")
# Lone surrogates, which cannot be encoded, and marks that are invisible or turn text around.
_INVISIBLE = re.compile(
    r"[\ud800-\udfff\xad\u200b\u200e\u200f\u202a-\u202e\u2066-\u2069\ufeff\ufffe\uffff]"
)


def decode(data: bytes, encoding: str = "") -> str:
    """Return the text, in the given encoding or else the detected one."""
    text, _ = decoded(data, encoding)
    if "\0" in text:
        raise Refusal(say("This file cannot be read as text. Save it again, as UTF-8."))
    return text.rstrip(DOS_END_OF_FILE)


def plain_text(text: str) -> str:
    """Return the text in NFC, on one line, with single spaces and no invisible characters."""
    if not text.isprintable():
        text = _CONTROL.sub(" ", _INVISIBLE.sub("", text))
    return unicodedata.normalize("NFC", " ".join(text.split()))
