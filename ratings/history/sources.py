"""The files of an import: their rating dates, and whether each is a list or results."""

import hashlib
import json
import re
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass, replace
from datetime import date
from functools import cached_property

from ratings.formats.event import Event
from ratings.formats.findings import Finding, Grade, refuse_together
from ratings.formats.limits import Limits
from ratings.formats.members.reading import read_members
from ratings.formats.members.row import MemberRow
from ratings.formats.parsing.bundles import File, in_file, unpack
from ratings.formats.parsing.encodings import spelling_question
from ratings.formats.parsing.table_layout import ColumnsNeeded, TableLayout
from ratings.formats.parsing.workbook import is_workbook
from ratings.formats.results.other_files import PLAYER_LIST
from ratings.formats.results.reading import read_results
from ratings.history.layouts import Layouts
from ratings.words import Refusal, joined, say

OF_THE_CONTENT = 48
"""How many characters of a digest say which file it is."""
_DATE = re.compile(
    r"(?<![0-9])((?:19|20)[0-9]{2})(?:([-_. ]?)([0-9]{2})\2([0-9]{2})|([0-9]{2}))(?![0-9])"
)


@dataclass(frozen=True, eq=False)
class Source:
    path: str
    content: bytes
    day: date
    limits: Limits
    layouts: Layouts
    list_headers: set[bytes]
    """The header lines of this import's lists. Another list with one is not tried as results."""

    @property
    def name(self) -> str:
        return self.path.rpartition("/")[2]

    @cached_property
    def digest(self) -> str:
        """Of the content. Its end is that of the layouts, if any are given."""
        digest = hashlib.sha256(self.content).hexdigest()
        if not any(self.layouts):
            return digest
        how = json.dumps([each.to_json() for each in self.layouts], sort_keys=True)
        return digest[:OF_THE_CONTENT] + hashlib.sha256(how.encode()).hexdigest()[OF_THE_CONTENT:]

    def is_stored_as(self, digest: str) -> bool:
        """Tell whether that is this file. Without layouts, it stays as it was read then."""
        return digest.startswith(self.digest[: None if any(self.layouts) else OF_THE_CONTENT])

    def among_others(self) -> "Source":
        """Drop the named columns unless it needs them: tables differ through the years."""
        plain = replace(self, layouts=self.layouts.general())
        if plain.layouts == self.layouts:
            return self
        try:
            plain.as_list() or plain.as_results()
        except Refusal:
            return self
        return plain

    def as_list(self) -> tuple[list[MemberRow], list[Finding]] | None:
        """Read it as a list, or return None if it is none. A crosstable has ids and names too."""
        try:
            found = self._read_members()
        except Refusal:
            return None
        rows, findings = found
        is_headed_text = rows[0].line == 2 and not is_workbook(self.content)
        header = self.content.partition(b"\n")[0] if is_headed_text else None
        if header not in self.list_headers and self._holds_results(header):
            return None
        return rows, findings + self._spelling(row.name for row in rows)

    def _holds_results(self, header: bytes | None) -> bool:
        try:
            return bool(self._read_results(self.layouts.general().of_results))
        except Refusal as refusal:
            is_list = refusal.cause == PLAYER_LIST
        if (named := self.layouts.of_results).columns:
            with suppress(Refusal):
                return not any(event.errors for event in self._read_results(named))
        elif is_list and header:
            self.list_headers.add(header)
        return False

    def as_results(self) -> list[Event]:
        """Read it as results. A faulty list ends up here too, and is refused for its own fault."""
        try:
            events = self._read_results(self.layouts.of_results)
        except Refusal as refusal:
            if refusal.cause == PLAYER_LIST:
                self._read_members()
            elif isinstance(refusal, ColumnsNeeded) and not refusal.line:
                if self.layouts.of_lists.columns and not self.layouts.of_results.columns:
                    self._read_members()
                as_list = say("A list needs the columns id, name and rating.")
                raise Refusal(joined(refusal.cause, as_list)) from refusal
            raise
        # Each event of a table has all the table's findings.
        refuse_together({str(each): each for event in events for each in event.errors}.values())
        events = [event for event in events if event.pairings]
        if events:
            names = (entrant.name for event in events for entrant in event.entrants)
            events[0].findings += self._spelling(names)
        return events

    def _spelling(self, names: Iterable[str]) -> list[Finding]:
        question = not self.layouts.of_lists.encoding and spelling_question(self.content, names)
        return [Finding(Grade.WARNING, question)] if question else []

    def _read_members(self) -> tuple[list[MemberRow], list[Finding]]:
        layout = self.layouts.of_lists
        return read_members(self.content, self.name, self.limits, layout, ids_optional=True)

    def _read_results(self, layout: TableLayout) -> list[Event]:
        return read_results(self.content, self.name, self.limits, layout)


@contextmanager
def naming(path: str) -> Iterator[None]:
    """Put the file's name before any refusal."""
    try:
        yield
    except Refusal as refusal:
        raise in_file(path, refusal) from refusal


def sources_of(
    files: Iterable[tuple[str, bytes]], day: date | None, limits: Limits, layouts: Layouts
) -> list[Source]:
    """Unpack and date the files, oldest first. A file that is given twice counts once.

    `day` is for the files whose names give no date. If all names give one, it overrules them.
    """
    found = [file for path, content in files for file in unpack(path, content, limits)]
    if not found:
        raise Refusal(say("No files were found."))
    named = [dates_in(file.path) for file in found]
    if day and all(len(days) == 1 for days in named):
        named = [set() for _ in found]
    list_headers: set[bytes] = set()
    sources: dict[tuple[date, str], Source] = {}
    for file, days in zip(found, named, strict=True):
        source = Source(*file, _date_of(file, days, day), limits, layouts, list_headers)
        source = source.among_others() if len(found) > 1 else source
        sources.setdefault((source.day, source.digest), source)
    return sorted(sources.values(), key=lambda source: source.day)


def dates_in(path: str) -> set[date]:
    """Return the dates in a file's name, or else in that of the nearest zip or folder."""
    for name in reversed(path.split("/")):
        days = set()
        for year, _, month, day, month_alone in _DATE.findall(name):
            with suppress(ValueError):
                days.add(date(int(year), int(month or month_alone), int(day or 1)))
        if days:
            return days
    return set()


def _date_of(file: File, named: set[date], given: date | None) -> date:
    if len(named) == 1:
        return next(iter(named))
    if given:
        return given
    cause = say(
        "Its name must give one rating date, as 2010-01-01, 20100101 or 201001. "
        "Rename it, give the date, or leave the file out."
    )
    raise in_file(file.path, Refusal(cause))
