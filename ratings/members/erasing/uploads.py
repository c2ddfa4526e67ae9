"""Find the uploaded files that name a person."""

from collections.abc import Iterator, Set
from contextlib import suppress
from io import BytesIO
from typing import IO

from django.conf import settings

from ratings.base.layouts import stored_layout
from ratings.base.models import Upload
from ratings.formats.limits import MEGABYTE, NO_LIMITS, Limits
from ratings.formats.members.fide import is_fide_list
from ratings.formats.members.reading import read_members
from ratings.formats.parsing.archives import ZIP_START, open_zip
from ratings.formats.parsing.bundles import unpack
from ratings.formats.parsing.encodings import decoded
from ratings.formats.parsing.table_layout import TableLayout
from ratings.members.erasing.mentions import Mentions
from ratings.members.erasing.texts import blotted
from ratings.tournaments.models import Report
from ratings.words import Refusal

OVERLAP = 1024


def uploads_naming(names: Mentions, member_ids: Set[str], after: int = 0) -> list[int]:
    """Return the ids, above `after`, of the uploads that name the person. This is slow."""
    reports = Report.objects.filter(upload__erased=False, upload__gt=after)
    upload_of = dict(reports.values_list("id", "upload"))
    read = {upload_of.get(key) for key, _ in blotted(reports, "reading", names)}
    with_reports = set(upload_of.values())

    def names_them(key: int) -> bool:
        content = bytes(Upload.objects.values_list("content", flat=True).get(pk=key))
        layout = stored_layout(key)
        if layout.encoding and names.found_in(decoded(content, layout.encoding)[0]):
            return True
        if key in with_reports:
            return _in_text(content, names)
        return any(
            _in_text(file, names) or _in_member_list(file, layout, names, member_ids)
            for file in _files_in(content)
        )

    kept = Upload.objects.filter(erased=False, pk__gt=after).values_list("id", flat=True)
    return [key for key in list(kept) if key in read or names_them(key)]


def _files_in(content: bytes) -> list[bytes]:
    """Unpack a zip, such as a list's history, so that each of its files is read on its own."""
    try:
        return [file.content for file in unpack("", content, _limits())]
    except Refusal:
        return [content]


def _in_member_list(
    content: bytes, layout: TableLayout, names: Mentions, member_ids: Set[str]
) -> bool:
    try:
        rows, _ = read_members(content, limits=_limits(), layout=layout, ids_optional=True)
    except Refusal:
        return False
    return any(row.member_id in member_ids or names.found_in(row.name) for row in rows)


def _in_text(content: bytes, names: Mentions) -> bool:
    """Search the raw bytes in several encodings, so that unreadable files are covered too."""
    for chunk in _unpacked_chunks(content):
        texts = {
            chunk.decode(errors="ignore"),
            chunk.replace(b"\0", b"").decode("cp1252", "ignore"),
        }
        if b"\0" in chunk:
            texts.add(chunk.decode("utf-16-le", "ignore"))
        if any(map(names.found_in, texts)):
            return True
    return False


def _unpacked_chunks(content: bytes) -> Iterator[bytes]:
    stream = BytesIO(content)
    if not content.startswith(ZIP_START):
        yield from _chunks(stream)
        return
    limits = NO_LIMITS if is_fide_list(stream) else _limits()
    with suppress(Refusal), open_zip(stream, limits) as archive:
        for member in archive.infolist():
            with archive.open(member) as packed:
                yield from _chunks(packed)


def _chunks(stream: IO[bytes]) -> Iterator[bytes]:
    tail = b""
    while chunk := stream.read(MEGABYTE):
        yield tail + chunk
        tail = chunk[-OVERLAP:]


def _limits() -> Limits:
    return Limits(unpacked_bytes=settings.UPLOAD_LIMITS.unpacked_bytes)
