"""The files in a zip, and in the zips within it."""

from io import BytesIO
from typing import NamedTuple

from ratings.formats.limits import MEGABYTE, NO_LIMITS, Limits
from ratings.formats.parsing.archives import ZIP_START, holds_workbook, open_zip, unpacked_size
from ratings.formats.parsing.text import plain_text
from ratings.words import Refusal, say

DEEPEST = 4
_CLUTTER = {"__macosx", "thumbs.db", "desktop.ini"}


class File(NamedTuple):
    path: str
    """With a slash after each folder and each zip that it is in."""
    content: bytes


def is_clutter(path: str) -> bool:
    """Tell whether this is one of the files that systems and office programs leave in folders."""
    parts = set(path.lower().split("/")) - {".", ".."}
    return any(part in _CLUTTER or part.startswith((".", "~$")) for part in parts)


def unpack(path: str, content: bytes, limits: Limits = NO_LIMITS) -> list[File]:
    """Return a zip's files, or else the file itself. A workbook is not unpacked."""
    files, size, waiting = [], 0, [(File(path, content), 0)]
    while waiting:
        file, depth = waiting.pop()
        if depth == DEEPEST or not file.content.startswith(ZIP_START):
            files.append(file)
            continue
        try:
            with open_zip(BytesIO(file.content)) as archive:
                if holds_workbook(archive):
                    files.append(file)
                    continue
                _check_size(size := size + unpacked_size(archive), limits)
                for member in archive.infolist():
                    name = plain_text(member.filename.replace("\\", "/"))
                    if not (name.endswith("/") or is_clutter(name)):
                        inner = File(f"{file.path}/{name}", archive.read(member))
                        waiting.append((inner, depth + 1))
        except Refusal as refusal:
            raise in_file(file.path, refusal) from refusal
    return sorted(files, key=lambda file: file.path)


def in_file(path: str, refusal: Refusal) -> Refusal:
    return Refusal(say("{file}: {cause} Nothing was stored.", file=path, cause=refusal.message))


def _check_size(size: int, limits: Limits) -> None:
    if limits.unpacked_bytes is not None and size > limits.unpacked_bytes:
        raise Refusal(
            say(
                "Unpacked, this is more than the limit of {limit} MB. Send it in parts.",
                limit=limits.unpacked_bytes // MEGABYTE,
            )
        )
