"""Errors, warnings and notes about a file."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from enum import StrEnum
from typing import Any

from ratings.words import Message, Refusal

FAULTS_TOLD = 10


class Grade(StrEnum):
    ERROR = "error"
    """Blocks the report."""
    WARNING = "warning"
    """Needs a tick."""
    NOTE = "note"


@dataclass(frozen=True)
class Finding:
    grade: Grade
    cause: Message
    """What was found, and what to do about it."""
    line: int | None = None

    @property
    def message(self) -> Message:
        return Refusal(self.cause, self.line).message

    def __str__(self) -> str:
        return str(self.message)

    def to_json(self) -> dict[str, Any]:
        return {"grade": self.grade.value, "cause": self.cause.to_json(), "line": self.line}

    @classmethod
    def from_json(cls, stored: Mapping[str, Any]) -> "Finding":
        return cls(Grade(stored["grade"]), Message.from_json(stored["cause"]), stored["line"])


def refuse_together(findings: Iterable[Finding]) -> None:
    """Raise one Refusal with the first few errors, if any, so they can be fixed together."""
    errors = sorted((f for f in findings if f.grade is Grade.ERROR), key=lambda f: f.line or 0)
    if errors:
        cause = errors[0].cause
        for error in errors[1:FAULTS_TOLD]:
            cause = Message("{before}\n{next}", {"before": cause, "next": error.message})
        raise Refusal(cause, errors[0].line)
