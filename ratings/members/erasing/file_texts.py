"""Read any uploaded file as plain text, so that unreadable files can be searched too."""

from collections.abc import Iterator
from contextlib import suppress
from html import unescape
from io import BytesIO
from typing import IO

from django.conf import settings

from ratings.formats.limits import NO_LIMITS, Limits
from ratings.formats.members.fide import is_fide_list
from ratings.formats.parsing.archives import ZIP_START, open_zip
from ratings.formats.parsing.bundles import unpack
from ratings.formats.parsing.encodings import decoded
from ratings.words import Refusal

BLOCK = 16_384
OVERLAP = 512


def files_in(content: bytes) -> list[bytes]:
    """Unpack a zip, such as a list's history, so that each of its files is read on its own."""
    try:
        return [file.content for file in unpack("", content, unpacking_limits())]
    except Refusal:
        return [content]


def texts_of(content: bytes, encoding: str = "") -> Iterator[str]:
    """Yield the bytes in overlapping blocks, each in every likely encoding."""
    if encoding:
        yield decoded(content, encoding)[0]
    for block in _unpacked_blocks(content):
        texts = {block.decode(errors="ignore")}
        if b"\0" in block or "\ufffd" in block.decode(errors="replace")[3:-3]:
            texts.add(block.replace(b"\0", b"").decode("cp1252", "ignore"))
        if b"\0" in block:
            texts.add(block.decode("utf-16-le", "ignore"))
        yield from map(unescape, sorted(texts))


def unpacking_limits() -> Limits:
    return Limits(unpacked_bytes=settings.UPLOAD_LIMITS.unpacked_bytes)


def _unpacked_blocks(content: bytes) -> Iterator[bytes]:
    stream = BytesIO(content)
    if not content.startswith(ZIP_START):
        yield from _blocks(stream)
        return
    limits = NO_LIMITS if is_fide_list(stream) else unpacking_limits()
    with suppress(Refusal), open_zip(stream, limits) as archive:
        for member in archive.infolist():
            yield member.filename.encode()
            with archive.open(member) as packed:
                yield from _blocks(packed)


def _blocks(stream: IO[bytes]) -> Iterator[bytes]:
    tail = b""
    while block := stream.read(BLOCK):
        yield tail + block
        tail = block[-OVERLAP:]
