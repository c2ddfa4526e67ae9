"""What an import did, or would do."""

import hashlib
from collections.abc import Iterable
from dataclasses import dataclass, field
from datetime import date
from typing import NamedTuple

from ratings.formats.findings import Finding, Grade
from ratings.history.sources import Source
from ratings.members.erasing.remembered import ErasedNames
from ratings.words import Message, say


class Line(NamedTuple):
    """What became of one file."""

    day: date
    path: str
    what: Message
    changes: bool

    @property
    def name(self) -> str:
        """The path, without the zip or folder that was given."""
        return self.path.partition("/")[2] or self.path


@dataclass
class Outcome:
    lines: list[Line] = field(default_factory=list)
    notes: list[Message] = field(default_factory=list)
    """What staff should check. They may name people, so they stay out of the log."""
    lists: int = 0
    games: int = 0
    former_members: int = 0

    @property
    def changes(self) -> bool:
        return any(line.changes for line in self.lines)

    @property
    def fingerprint(self) -> str:
        told = [self.summary(), *(line.what for line in self.lines), *self.notes]
        return hashlib.sha256("\n".join(map(str, told)).encode()).hexdigest()

    def summary(self) -> Message:
        if not self.changes:
            return say("All of this is in the history already.")
        return say(
            "Past lists: {lists}. Games added: {games}. Former members added: {people}.",
            lists=self.lists,
            games=self.games,
            people=self.former_members,
        )

    def close(self, erased: ErasedNames) -> None:
        """Put the lines in order of date, and blot erased names, since a preview is stored."""
        lines = sorted(self.lines, key=lambda line: line.day)
        self.lines = [line._replace(path=erased.blot(line.path)) for line in lines]
        self.notes = list(map(erased.blot_message, self.notes))

    def changed(self, source: Source, what: Message) -> None:
        self.lines.append(Line(source.day, source.path, what, changes=True))

    def left(self, source: Source, why: Message | None = None) -> None:
        what = why or say("Stored already.")
        self.lines.append(Line(source.day, source.path, what, changes=False))

    def note(self, source: Source, cause: Message) -> None:
        self.notes.append(say("{file}: {cause}", file=source.path, cause=cause))

    def warn_of(self, source: Source, findings: Iterable[Finding]) -> None:
        """Note a reader's first warning of each kind."""
        firsts: dict[str, Finding] = {}
        for finding in findings:
            if finding.grade is Grade.WARNING:
                firsts.setdefault(finding.cause.template, finding)
        for finding in firsts.values():
            self.note(source, finding.message)
