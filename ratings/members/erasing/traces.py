"""A trace is one thing that an erasure can change, and one line of its preview."""

import hashlib
from dataclasses import dataclass, field
from enum import StrEnum
from typing import Any, NamedTuple

from ratings.members.erasing.identity import Verdict
from ratings.names.mentions import Mention

CONTEXT = 60
"""How many characters are quoted on each side of a mention."""


class Kind(StrEnum):
    APPEARANCE = "appearance"
    """The person as a participant of one tournament, and as an entrant of its reports."""
    DISPUTE = "dispute"
    TEXT = "text"
    """One mention in one text, in every place that has a copy of that text."""
    MAIL = "mail"
    FILE = "file"


class Place(NamedTuple):
    model: str
    key: Any
    part: str | int = ""
    """A field's name, or an entrant's index."""


@dataclass
class Trace:
    kind: Kind
    text: str
    verdict: Verdict
    mention: Mention | None = None
    about: str = ""
    """What tells it from other traces with that text, such as the tournament's name."""
    fixed: bool = False
    """It is linked to the person's record, so it cannot be left."""
    places: list[Place] = field(default_factory=list)
    uploads: set[int] = field(default_factory=set)
    """The files that are emptied with it."""

    @property
    def key(self) -> str:
        """Return a digest of all that staff judged it by, and of all that it changes."""
        span = self.mention and self.mention[:2]
        facts = (self.kind.value, self.text, span, self.about, self.fixed, self.verdict.sure)
        return digest(facts, sorted(self.places, key=repr), sorted(self.uploads))[:16]

    def quote(self) -> tuple[str, str, str]:
        """Return the words before the mention, the mention itself, and the words after it."""
        if self.mention is None:
            return "", self.text, ""
        start, stop = self.mention[:2]
        before, after = self.text[:start], self.text[stop:]
        if len(before) > CONTEXT:
            before = "… " + before[-CONTEXT:].partition(" ")[2]
        if len(after) > CONTEXT:
            after = after[:CONTEXT].rpartition(" ")[0] + " …"
        return before, self.text[start:stop], after


def digest(*facts: object) -> str:
    return hashlib.sha256(repr(facts).encode()).hexdigest()
