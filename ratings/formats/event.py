"""One tournament as a result file gives it, whatever the format."""

from collections import Counter
from dataclasses import dataclass, field
from datetime import date

from ratings.formats.findings import Finding, Grade
from ratings.formats.parsing.speeds import SPEEDS
from ratings.words import Message, say

MOST_OF_A_KIND = 25


@dataclass(slots=True)
class Entrant:
    name: str = ""
    """Empty where the file gives an id alone."""
    member_id: str = ""
    """Set where the format says that the id is the federation's own."""
    fide_id: str = ""
    """Set where the format reliably says that the id is FIDE's."""
    unsure_id: str = ""
    """An id that may be of either kind, as in a TRF's id column."""
    rating: int | None = None
    birth_year: int | None = None
    sex: str = ""
    """`M`, `F` or empty."""
    federation: str = ""
    title: str = ""
    club: str = ""
    line: int | None = None
    team: str = ""
    board: int = 0
    """The place in the team's list, from 1, or 0 if the file has no such list."""
    fide_rating: int | None = None
    """Set where the file calls a rating FIDE's. It is never rated with: `rating` is."""

    @property
    def label(self) -> str:
        return self.name or self.member_id or self.fide_id or self.unsure_id


@dataclass(slots=True)
class Pairing:
    """Two entrants, by their index, and a result. A game of many players is one for each pair."""

    white: int
    black: int
    white_score: int
    black_score: int
    """In half points: 2, 1 or 0. A double forfeit is 0 and 0."""
    played: bool = True
    """False for a forfeit, and for any other result that is not to be rated."""
    round: int | None = None
    day: date | None = None
    white_rating: int | None = None
    black_rating: int | None = None
    """Where the file gives ratings game by game. Otherwise the entrant's rating holds."""
    colours_known: bool = True
    table: int = 0
    """From 1 for a game of placings: equal within one game, unique within the event."""
    white_place: int = 0
    black_place: int = 0
    line: int | None = None


@dataclass(slots=True)
class Bye:
    entrant: int
    round: int | None
    score: int


@dataclass(slots=True)
class Event:
    format: str
    name: str = ""
    place: str = ""
    start: date | None = None
    end: date | None = None
    system: str = ""
    """`swiss`, `round_robin`, `league`, `match` or empty."""
    category: str = ""
    """If the file leaves no doubt: `standard`, `rapid`, `blitz`, `draughts` or empty."""
    time_control: str = ""
    arbiter: str = ""
    speeds: tuple[str, ...] = ()
    """Those of `standard`, `rapid` and `blitz` that the file leaves open. Empty without a hint."""
    may_be_draughts: bool = False
    """Whether the file suggests draughts without proving it."""
    entrants: list[Entrant] = field(default_factory=list)
    pairings: list[Pairing] = field(default_factory=list)
    """Those with a result, in the file's order. A finding reports the others."""
    byes: list[Bye] = field(default_factory=list)
    findings: list[Finding] = field(default_factory=list)
    _told: Counter[str] = field(default_factory=Counter, init=False, repr=False, compare=False)

    def __post_init__(self) -> None:
        if self.category in SPEEDS and not self.speeds:
            self.speeds = (self.category,)

    @property
    def errors(self) -> list[Finding]:
        return [finding for finding in self.findings if finding.grade is Grade.ERROR]

    @property
    def has_placings(self) -> bool:
        return any(pairing.table for pairing in self.pairings[:1])

    @property
    def game_count(self) -> int:
        """Count the games. One of many players counts once."""
        tables = [pairing.table for pairing in self.pairings]
        return tables.count(0) + len(set(tables) - {0})

    def error(self, cause: Message, line: int | None = None) -> None:
        self._tell(Grade.ERROR, cause, line)

    def warn(self, cause: Message, line: int | None = None) -> None:
        self._tell(Grade.WARNING, cause, line)

    def note(self, cause: Message, line: int | None = None) -> None:
        self._tell(Grade.NOTE, cause, line)

    def _tell(self, grade: Grade, cause: Message, line: int | None) -> None:
        """Add a finding. Each kind is capped, so that a fault on every line hides no other."""
        inner = cause.values.get("cause")
        kind = inner.template if isinstance(inner, Message) else cause.template
        self._told[kind] += 1
        if self._told[kind] == MOST_OF_A_KIND + 1:
            cause = say("{cause} More findings of this kind are not shown.", cause=cause)
        elif self._told[kind] > MOST_OF_A_KIND:
            return
        self.findings.append(Finding(grade, cause, line))
