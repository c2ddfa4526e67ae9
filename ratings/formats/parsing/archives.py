"""Open zip files within the size limits."""

import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from lzma import LZMAError
from typing import IO
from zipfile import BadZipFile, ZipFile, ZipInfo

from ratings.formats.limits import MEGABYTE, NO_LIMITS, Limits
from ratings.words import Refusal, say

ZIP_START = b"PK\x03\x04"
# zipfile reports damage, passwords and unknown methods in all of these ways.
_ZIP_FAULTS = (BadZipFile, zlib.error, LZMAError, EOFError, RuntimeError, ValueError, OSError)


@contextmanager
def open_zip(stream: IO[bytes], limits: Limits = NO_LIMITS) -> Iterator[ZipFile]:
    try:
        with ZipFile(stream) as archive:
            if limits.unpacked_bytes is not None and unpacked_size(archive) > limits.unpacked_bytes:
                raise Refusal(
                    say(
                        "Unpacked, this file is larger than the limit of {limit} MB. "
                        "Save only the table that is needed, as CSV.",
                        limit=limits.unpacked_bytes // MEGABYTE,
                    )
                )
            yield archive
    except _ZIP_FAULTS as fault:
        raise Refusal(
            say("This file is damaged, or locked with a password. Save or download it again.")
        ) from fault


def holds_workbook(archive: ZipFile) -> bool:
    return any(name == "content.xml" or name.startswith("xl/") for name in archive.namelist())


def unpacked_size(archive: ZipFile) -> int:
    return sum(member.file_size for member in archive.infolist())


@contextmanager
def unzipped(
    stream: IO[bytes], limits: Limits = NO_LIMITS
) -> Iterator[tuple[IO[bytes], ZipInfo | None]]:
    """Open a zip's only file, ignoring what macOS adds. Any other stream is given as it is."""
    stream.seek(0)
    if stream.read(len(ZIP_START)) == ZIP_START:
        with open_zip(stream, limits) as archive:
            names = [n for n in archive.namelist() if not n.endswith("/") and "__MACOSX/" not in n]
            if len(names) == 1 and names[0]:
                with archive.open(names[0]) as content:
                    yield content, archive.getinfo(names[0])
                return
    yield stream, None
