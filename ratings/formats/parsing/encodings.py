"""The encodings of text files: which there are to choose from, and which one a file was read in."""

import codecs
import io
import re
from collections.abc import Iterable
from contextlib import suppress
from itertools import filterfalse, islice
from typing import NamedTuple

import chardetng_py
import webencodings

from ratings.formats.parsing.archives import unzipped
from ratings.formats.parsing.mending import mend_bytes
from ratings.formats.parsing.workbook import is_workbook
from ratings.words import N_, Message, Refusal, say

ENCODINGS = {
    "utf-8": N_("Unicode (UTF-8)"),
    "windows-1252": N_("Western European (Windows-1252)"),
    "macintosh": N_("Western European (Mac)"),
    "cp850": N_("Western European (DOS)"),
    "windows-1250": N_("Central European (Windows-1250)"),
    "iso-8859-2": N_("Central European (ISO 8859-2)"),
    "windows-1257": N_("Baltic (Windows-1257)"),
    "windows-1251": N_("Cyrillic (Windows-1251)"),
    "windows-1253": N_("Greek (Windows-1253)"),
    "windows-1254": N_("Turkish (Windows-1254)"),
}
"""Those that a page offers. Any other that a browser knows is accepted too."""
DOS_PAGES = ("cp437", "cp850", "cp852")
TELLING_LINES = 50_000
TELLING_WORDS = 10_000
"""Detecting takes a second for a few megabytes."""
SAMPLE_BYTES = 4_000_000
WORDS_SHOWN = 6
_CELL = re.compile(rb"[^\x00-/;]+")
_WORD = re.compile(r"[^\s!-&(-,./:-@\[-`{-~]{2,40}")


class EncodingUsed(NamedTuple):
    name: str
    accented: list[str]
    """The first few words that another encoding would spell differently."""


def decoded(data: bytes, encoding: str = "") -> tuple[str, str]:
    """Return the text and its encoding's name. A byte order mark wins, as in a browser."""
    chosen = encoding or chardetng_py.detect(_telling_words(data), allow_utf8=True)
    text, used = webencodings.decode(data, encoding_named(chosen))
    return text, used.name


def _telling_words(data: bytes) -> bytes:
    """Return the first words that are not ASCII, each once, so that no name outvotes the rest."""
    lines = islice(filterfalse(bytes.isascii, io.BytesIO(data)), TELLING_LINES)
    words = filterfalse(bytes.isascii, (word for line in lines for word in _CELL.findall(line)))
    return b" ".join(islice(dict.fromkeys(words), TELLING_WORDS)) + b" "


def encoding_named(label: str) -> webencodings.Encoding:
    """Find an encoding by its name in a browser or in Python."""
    with suppress(LookupError, ValueError):
        found = webencodings.lookup(label) or webencodings.lookup(codecs.lookup(label).name)
        if found and found.name != "replacement":
            return found
        if (codec := codecs.lookup(label)).name in DOS_PAGES:
            return webencodings.Encoding(codec.name, codec)
    raise Refusal(
        say(
            "“{name}” is not an encoding. Choose one such as utf-8 or windows-1250.",
            name=label[:40],
        )
    )


def spelling_question(data: bytes, names: Iterable[str] | None = None) -> Message | None:
    """Show the words that rest on a guessed encoding, where no page offers another.

    A message that is stored must show whole `names`, since only those are found when erasing.
    """
    if not (used := encoding_used(data)):
        return None
    accented = used.accented if names is None else filterfalse(str.isascii, names)
    if not (shown := list(dict.fromkeys(accented))[:WORDS_SHOWN]):
        return None
    return say(
        "This file is not UTF-8, and was read as {encoding}. Check these names: {names}. "
        "If they are misspelt, save the file as UTF-8.",
        encoding=used.name,
        names="; ".join(shown),
    )


def encoding_used(data: bytes, encoding: str = "") -> EncodingUsed | None:
    """Tell how a text file, zipped or not, is read. None if there is nothing to check."""
    try:
        with unzipped(io.BytesIO(data)) as (content, packed):
            data = content.read(SAMPLE_BYTES).rpartition(b"\n")[0] if packed else data
    except Refusal:
        return None
    if is_workbook(data):
        return None
    text, name = decoded(mend_bytes(data), encoding)
    if "\0" in text[:SAMPLE_BYTES] or (name.startswith("utf-") and not encoding):
        return None
    lines = islice(filterfalse(str.isascii, io.StringIO(text, None)), TELLING_LINES)
    words = filterfalse(str.isascii, (word for line in lines for word in _WORD.findall(line)))
    names = (word for word in words if "½" not in word and any(map(str.isalpha, word)))
    return EncodingUsed(name, list(dict.fromkeys(names))[:WORDS_SHOWN])
