"""FIDE's player lists, as text or XML, zipped or not. They are large, so they are streamed."""

import re
from collections.abc import Iterator, Mapping
from io import TextIOWrapper
from typing import IO
from xml.etree.ElementTree import ParseError

from defusedxml.ElementTree import iterparse

from ratings.formats.members.row import MemberRow
from ratings.formats.members.table import LONGEST_CODE, read_sex
from ratings.formats.parsing import cells
from ratings.formats.parsing.archives import unzipped
from ratings.formats.parsing.fields import TITLES
from ratings.formats.parsing.text import decode
from ratings.words import Refusal, say

Record = tuple[int | None, Mapping[str, str]]
"""A line number, and the fields under their XML names."""

XML_NAMES = {
    "id number": "fideid",
    "name": "name",
    "fed": "country",
    "sex": "sex",
    "tit": "title",
    "wtit": "w_title",
    "srtng": "rating",
    "rrtng": "rapid_rating",
    "brtng": "blitz_rating",
    "b-day": "birthday",
}
SHORT_TITLES = {**TITLES, "WI": "WIM"}
DAMAGED = say("The list is cut off or damaged here. Download it again.")
START_BYTES = 512
LONGEST_LINE = 1024
_TEXT_START = re.compile(rb"(?:\xef\xbb\xbf)?ID Number {2,}Name {2,}Fed ", re.IGNORECASE)
_HEADING = re.compile(r"id number|\S+")
_MONTH = re.compile(r"[a-z]{3}[0-9]{2}")


def is_fide_list(stream: IO[bytes]) -> bool:
    """Tell whether the stream holds a FIDE list, and rewind it."""
    try:
        with unzipped(stream) as (content, _):
            return _layout(content) is not None
    except Refusal:
        return False
    finally:
        stream.seek(0)


def read_fide_list(stream: IO[bytes], filename: str = "") -> Iterator[MemberRow]:
    """Yield the players. A list with one rating is standard, unless its name says otherwise."""
    with unzipped(stream) as (content, packed):
        layout = _layout(content)
        if layout is None:
            raise Refusal(say("This is not a FIDE list. Use FIDE's TXT or XML download as it is."))
        name = f"{filename} {packed.filename if packed else ''}".lower()
        kind = next((kind for kind in ("blitz", "rapid") if kind in name), "")
        for line, record in _xml_records(content) if layout == "xml" else _text_records(content):
            if kind and "rapid_rating" not in record:
                record = {**record, "rating": "", f"{kind}_rating": record.get("rating", "")}
            try:
                yield _member(record, line)
            except Refusal as fault:
                cause = say(
                    "FIDE id {id}: {cause}", id=record.get("fideid", "")[:40], cause=fault.cause
                )
                raise Refusal(cause, line) from None


def _layout(stream: IO[bytes]) -> str | None:
    stream.seek(0)
    start = stream.read(START_BYTES)
    stream.seek(0)
    if _TEXT_START.match(start):
        return "txt"
    return "xml" if b"<playerslist" in start else None


def _text_records(stream: IO[bytes]) -> Iterator[Record]:
    """Yield the records, taking the columns from the header: they have moved over the years."""
    lines = _lines(stream)
    headings = list(_HEADING.finditer(next(lines).lower()))
    ends = [heading.start() for heading in headings[1:]]
    spans = {
        name: slice(heading.start(), end)
        for heading, end in zip(headings, [*ends, None], strict=True)
        if (name := "rating" if _MONTH.fullmatch(heading[0]) else XML_NAMES.get(heading[0]))
    }
    for line, text in enumerate(lines, 2):
        if not text.strip(" \r\n\x1a"):
            continue
        if not text.endswith("\n") and not ends[-2] < len(text) < LONGEST_LINE:
            raise Refusal(DAMAGED, line)
        yield line, {name: text[span].strip() for name, span in spans.items()}


def _lines(stream: IO[bytes]) -> Iterator[str]:
    """Yield decoded lines. Latin-1 is used only to split the bytes at any kind of line end."""
    reader = TextIOWrapper(stream, "latin-1")
    try:
        while line := reader.readline(LONGEST_LINE):
            yield line if line.isascii() else decode(line.encode("latin-1"))
    finally:
        if not stream.closed:
            reader.detach()  # Or it would close the caller's stream.


def _xml_records(stream: IO[bytes]) -> Iterator[Record]:
    try:
        events = iterparse(stream, ("start", "end"))
        _, root = next(events)
        for event, element in events:
            if event == "end" and element.tag == "player":
                yield None, {field.tag: (field.text or "").strip() for field in element}
                root.clear()
    except (ParseError, ValueError, LookupError) as fault:
        line = fault.position[0] if isinstance(fault, ParseError) else None
        raise Refusal(DAMAGED, line) from fault


def _member(record: Mapping[str, str], line: int | None) -> MemberRow:
    fide_id = cells.read_id(record.get("fideid", ""))
    if not fide_id:
        raise Refusal(DAMAGED)
    title = (record.get("title") or record.get("w_title", ""))[:LONGEST_CODE].upper()
    birthday = record.get("birthday", "")[:4]
    return MemberRow(
        member_id="",
        name=cells.read_text(record.get("name", "").strip(", ")),
        birth_year=int(birthday) if birthday.isdecimal() and birthday >= "1850" else None,
        sex=read_sex(record.get("sex", "")) or None,
        federation=record.get("country", "")[:3].upper() or None,
        title=SHORT_TITLES.get(title, title) or None,
        fide_id=fide_id,
        fide_rating=cells.read_rating(record.get("rating", "")),
        fide_rapid_rating=cells.read_rating(record.get("rapid_rating", "")),
        fide_blitz_rating=cells.read_rating(record.get("blitz_rating", "")),
        line=line,
    )
