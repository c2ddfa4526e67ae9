"""The values that matching works with and returns."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from datetime import date
from enum import StrEnum
from typing import NamedTuple

from ratings.names.likeness import Likeness
from ratings.words import Message


class FoundPlayer(NamedTuple):
    """A player on record. `key` is their database id."""

    key: int
    member_id: str
    name: str
    birth_year: int | None
    fide_id: str


class Strength(NamedTuple):
    rating: int | None = None
    last_played: date | None = None


class Decision(StrEnum):
    MEMBER = "member"
    GUEST = "guest"
    NEW = "new"
    """A new player, who becomes a member when staff accept the report."""
    DOUBT = "doubt"
    UNKNOWN = "unknown"
    """An id without a name, which nobody has."""


@dataclass(slots=True)
class Candidate:
    player: FoundPlayer
    likeness: Likeness
    club: str = ""
    rating: int | None = None
    last_played: date | None = None
    is_member: bool = False
    """On the tournament's last day."""
    agrees: set[str] = field(default_factory=set)
    differs: set[str] = field(default_factory=set)
    """Both hold some of `id`, `birth_year`, `club` and `rating`. `exact_rating` can agree too, and
    `no_id` can differ."""
    id_swapped: bool = False
    """Whether an id in the file is this player's with two digits swapped."""
    typo_is_a_name: bool = False
    """Whether what looks like a typo is how others on record are called, as Peters and Peeters."""


@dataclass(slots=True)
class Match:
    entrant: int
    """The index in the event's entrants."""
    decision: Decision
    player: FoundPlayer | None = None
    reason: Message | None = None
    """Why it is or was a doubt, or why it was linked in spite of a difference."""
    candidates: Sequence[Candidate] = ()
    """The likeliest first."""
    by_id: bool = False
    settled: bool = False
    """A person chose this, by answering a doubt."""
    overrules: bool = False
    """The choice goes against a link, or is none of the candidates."""
    same_as: int | None = None
    """An earlier entrant who is the same person."""

    @property
    def key(self) -> int | None:
        return self.player.key if self.player else None
