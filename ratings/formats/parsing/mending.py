"""Mend the bytes that two programs write into a text file, and that would spoil its decoding."""

import re

OLD_REPORT_HEADINGS = b"Matr. Clb Nat"

_TRF_PLAYER = re.compile(rb"(?:^|[\r\n])001 [ 0-9]{4} ")
_CUT_LETTER = re.compile(
    rb"(?:[\xc2-\xdf]|[\xe0-\xef][\x80-\xbf]?|[\xf0-\xf4][\x80-\xbf]{0,2})(?=[ \r\n]|\Z)"
)
# Â, Ã, Ä or Å, with which Latin letters start in UTF-8, in the last byte of the name's field.
_CUT_NAME = re.compile(rb"[\r\n]001 [^\r\n]{42}[\xc2-\xc5] ")


def mend_bytes(data: bytes) -> bytes:
    if OLD_REPORT_HEADINGS in data[:20_000]:
        return data.replace(b"\0", b" ")
    if not data.isascii() and _TRF_PLAYER.search(data):
        return _without_cut_letters(data)
    return data


def _without_cut_letters(data: bytes) -> bytes:
    """Blank the letters that a TRF's fields cut in two, if that leaves a file in UTF-8."""
    mended = _CUT_LETTER.sub(lambda cut: b" " * len(cut[0]), data)
    try:
        mended.decode()
    except UnicodeDecodeError:
        return data
    # With no whole letter left as proof, what looks cut may be the é of “André” in Windows-1252.
    return mended if not mended.isascii() or _CUT_NAME.search(data) else data
