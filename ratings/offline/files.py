"""Read the input files, and put the file's name before each warning and refusal."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from datetime import date, timedelta
from typing import NamedTuple

from ratings.engine.rule_set import RuleSet
from ratings.formats.event import Event
from ratings.formats.findings import Finding, Grade
from ratings.formats.members.reading import read_members
from ratings.formats.members.row import MemberRow
from ratings.formats.parsing.table_layout import AS_FOUND, TableLayout
from ratings.formats.results.reading import read_results
from ratings.offline.member_standings import check_figures
from ratings.words import Message, Refusal, say

Warn = Callable[[Message], None]


class File(NamedTuple):
    name: str
    data: bytes
    layout: TableLayout = AS_FOUND


class Source(NamedTuple):
    """A result file that has been read. Every event has its first and last day."""

    name: str
    events: list[Event]


def in_file(name: str, message: Message) -> Message:
    return say("{file}: {cause}", file=name, cause=message)


@contextmanager
def naming(name: str) -> Iterator[None]:
    try:
        yield
    except Refusal as refusal:
        raise Refusal(in_file(name, refusal.message)) from refusal


def read_players(file: File, rules: RuleSet, warn: Warn) -> list[MemberRow]:
    with naming(file.name):
        members, findings = read_members(file.data, file.name, layout=file.layout)
        check_figures(members, rules)
    _report_findings(file.name, findings, warn)
    return members


def read_sources(files: Iterable[File], day: date, warn: Warn) -> list[Source]:
    sources = []
    seen: dict[bytes, str] = {}
    for file in files:
        if file.data in seen:
            cause = say("This file is the same as {other}. Both are rated.", other=seen[file.data])
            warn(in_file(file.name, cause))
        seen[file.data] = file.name
        with naming(file.name):
            events = read_results(file.data, file.name, layout=file.layout)
        _report_findings(
            file.name, (finding for event in events for finding in event.findings), warn
        )
        _give_dates(file.name, events, day - timedelta(1), warn)
        sources.append(Source(file.name, events))
    return sources


def _report_findings(name: str, findings: Iterable[Finding], warn: Warn) -> None:
    """Warn once of each finding, since events may share them, and refuse on an error."""
    distinct = {str(finding): finding for finding in findings}.values()
    errors = [finding for finding in distinct if finding.grade is Grade.ERROR]
    for finding in errors[:-1] if errors else distinct:
        warn(in_file(name, finding.message))
    if errors:
        raise Refusal(in_file(name, errors[-1].message))


def _give_dates(name: str, events: list[Event], last_day: date, warn: Warn) -> None:
    def warn_undated(day: date) -> None:
        warn(in_file(name, say("Games with no date count as played on {day}.", day=day)))

    if any(event.start is None and event.end is None for event in events):
        warn_undated(last_day)
    for event in events:
        if event.start and not event.end:
            warn_undated(event.start)
        event.end = event.end or event.start or last_day
        event.start = event.start or event.end
