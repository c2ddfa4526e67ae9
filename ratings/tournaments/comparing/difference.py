"""A new version's changes, game by game, ready to show."""

from collections.abc import Collection, Iterator
from dataclasses import dataclass, field
from datetime import date
from typing import NamedTuple

from ratings.formats.event import Event
from ratings.tournaments.comparing.rows import Row, rows_of
from ratings.tournaments.comparing.versions import Stored, Version


class ShownGame(NamedTuple):
    white: str
    black: str
    white_score: int
    black_score: int
    """In half points."""
    played: bool
    day: date
    round: int | None
    white_rating: int | None
    black_rating: int | None


class GameChange(NamedTuple):
    old: ShownGame | None
    new: ShownGame | None
    line: int | None = None
    rated: bool = False


@dataclass
class Difference:
    added: list[GameChange] = field(default_factory=list)
    corrected: list[GameChange] = field(default_factory=list)
    dropped: list[GameChange] = field(default_factory=list)
    unchanged: int = 0

    def __iter__(self) -> Iterator[GameChange]:
        yield from (*self.corrected, *self.dropped, *self.added)

    @property
    def count(self) -> int:
        return len(self.added) + len(self.corrected) + len(self.dropped)


def describe(event: Event, version: Version, left_out: Collection[int], end: date) -> Difference:
    def name(side: int) -> str:
        if side > 0:
            return version.sides[side].name
        entrant = event.entrants[-1 - side]
        return entrant.name or entrant.member_id or entrant.fide_id or entrant.unsure_id

    def shown(row: Row) -> ShownGame:
        facts = (getattr(row, each) for each in ShownGame._fields[2:])
        return ShownGame(name(row.white), name(row.black), *facts)

    difference = Difference()
    for at, row in enumerate(rows_of(event, version.people, end)):
        if at in left_out:
            continue
        line, game = event.pairings[at].line, version.stored.get(version.kept.get(at, 0))
        if game is None or game.dropped:
            difference.added.append(GameChange(None, shown(row), line))
        elif _is_corrected(game, version.rows[at], version):
            old, new = shown(game.row), shown(version.rows[at])
            difference.corrected.append(GameChange(old, new, line, game.times_rated > 0))
        else:
            difference.unchanged += 1
    for game in (version.stored[key] for key in version.dropped):
        difference.dropped.append(GameChange(shown(game.row), None, None, game.times_rated > 0))
    return difference


def _is_corrected(game: Stored, new: Row, version: Version) -> bool:
    """A member's rating in the file moves through a season, and corrects nothing."""
    old = game.row
    unimportant = {"table": old.table, "day_vague": old.day_vague}
    for colour in ("white", "black"):
        if version.sides[getattr(old, colour)].player:
            unimportant[f"{colour}_rating"] = getattr(old, f"{colour}_rating")
    return new._replace(**unimportant) != old  # type: ignore[arg-type]
