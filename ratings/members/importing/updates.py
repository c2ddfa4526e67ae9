"""What an import changes of one known player, and what kind of change that is."""

from dataclasses import dataclass, field, replace
from enum import StrEnum
from typing import Any

from ratings.formats.findings import Finding
from ratings.members.importing.known import KnownPlayer
from ratings.members.importing.memberships import Terms
from ratings.players.spans import ONE_DAY, Spans


class Kind(StrEnum):
    ADDED = "added"
    CHANGED = "changed"
    RENEWED = "renewed"
    TRANSFERRED = "transferred"
    LAPSED = "lapsed"
    RETURNED = "returned"


@dataclass(slots=True)
class Update:
    known: KnownPlayer
    before: Spans
    after: Spans
    details: dict[str, Any] = field(default_factory=dict)
    """The new values."""
    ratings: dict[str, tuple[int | None, int]] = field(default_factory=dict)
    """Old and new, by source."""
    flags: dict[str, Finding] | None = None
    """Why a detail is flagged, by its name."""

    @property
    def changes_anything(self) -> bool:
        return bool(self.details or self.ratings) or self.before != self.after

    @property
    def continues_membership(self) -> bool:
        """Tell whether the last membership goes on past its last day, without a gap."""
        if not self.before:
            return False
        old = self.before[-1]
        later = next((span for span in self.after if span.end > old.end), None)
        # A membership of one day stands for someone who was recorded as not affiliated.
        return later is not None and later.start - old.end <= ONE_DAY and old.start < old.end

    def split(self) -> tuple["Update", "Update"]:
        """Return the part that needs no tick, and the part that does.

        A flagged name holds back the whole row. A flagged FIDE id holds back the outside ratings.
        """
        flags = self.flags or {}
        held = {name: new for name, new in self.details.items() if name in flags or "name" in flags}
        free = {name: new for name, new in self.details.items() if name not in held}
        hold_ratings = "name" in flags or "fide_id" in flags
        return (
            replace(self, details=free, ratings={} if hold_ratings else self.ratings, flags=None),
            replace(
                self, after=self.before, details=held, ratings=self.ratings if hold_ratings else {}
            ),
        )

    def kinds(self, terms: Terms) -> list[Kind]:
        move = self._move(terms)
        others = self.details or self.ratings or (not move and self.before != self.after)
        return [*filter(None, [move]), *([Kind.CHANGED] if others else [])]

    def _move(self, terms: Terms) -> Kind | None:
        if self.before == self.after:
            return None
        new = self.after[-1]
        is_member = new.end >= terms.day and new.start < new.end
        if not self.before:
            return Kind.RETURNED if is_member else None
        old = self.before[-1]
        if new.end < old.end and (not is_member or new.end < terms.today):
            return Kind.LAPSED
        extended = new.end > old.end and is_member
        if extended and not self.continues_membership:
            return Kind.RETURNED
        if new.club != old.club:
            return Kind.TRANSFERRED
        return Kind.RENEWED if extended else None
