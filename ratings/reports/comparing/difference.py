"""A new version's changes, game by game, ready to show."""

from collections import Counter, defaultdict
from collections.abc import Callable, Collection, Iterator
from dataclasses import dataclass, field
from datetime import date
from typing import NamedTuple

from ratings.formats.event import Event
from ratings.reports.comparing.rows import Row, rows_of
from ratings.reports.comparing.versions import Stored, Version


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
    places: tuple[tuple[int, str], ...] = ()
    """In a game of placings, each place and name. The fields for two sides then say nothing."""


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
        facts = (getattr(row, each) for each in ShownGame._fields[2:-1])
        return ShownGame(name(row.white), name(row.black), *facts)

    def shown_table(rows: list[Row]) -> ShownGame:
        places = {(row.white_place, row.white) for row in rows}
        places |= {(row.black_place, row.black) for row in rows}
        return shown(rows[0])._replace(places=tuple(sorted((p, name(side)) for p, side in places)))

    rows = enumerate(rows_of(event, version.people, end))
    new_rows = ((at, row) for at, row in rows if at not in left_out)
    if event.has_placings:
        return _by_table(event, version, dict(new_rows), shown_table)
    difference = Difference()
    for at, row in new_rows:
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


def _by_table(
    event: Event, version: Version, new: dict[int, Row], shown: Callable[[list[Row]], ShownGame]
) -> Difference:
    """A game of placings is stored as pairs. It is the game on record that has most of them."""
    standing = {key: game for key, game in version.stored.items() if not game.dropped}
    unclaimed: dict[int, list[int]] = defaultdict(list)
    for key, game in standing.items():
        unclaimed[game.row.table or -key].append(key)
    new_tables = defaultdict(list)
    for at, row in new.items():
        new_tables[row.table].append(at)

    def on_record(keys: list[int]) -> GameChange:
        games = [standing[key] for key in keys]
        rated = any(game.times_rated for game in games)
        return GameChange(shown([game.row for game in games]), None, None, rated)

    difference, dropped = Difference(), set(version.dropped)
    for pairs in new_tables.values():
        kept = {at: standing[key] for at in pairs if (key := version.kept.get(at, 0)) in standing}
        shared = Counter(game.row.table for game in kept.values() if game.row.table in unclaimed)
        now = shown([version.rows.get(at, new[at]) for at in pairs])
        line = event.pairings[pairs[0]].line
        if not shared:
            difference.added.append(GameChange(None, now, line))
            continue
        keys = unclaimed.pop(shared.most_common(1)[0][0])
        altered = any(_is_corrected(game, version.rows[at], version) for at, game in kept.items())
        if altered or len(kept) < len(pairs) or dropped.intersection(keys):
            difference.corrected.append(on_record(keys)._replace(new=now, line=line))
        else:
            difference.unchanged += 1
    difference.dropped = [
        on_record(keys) for keys in unclaimed.values() if dropped.intersection(keys)
    ]
    return difference


def _is_corrected(game: Stored, new: Row, version: Version) -> bool:
    """A member's rating in the file moves through a season, and corrects nothing."""
    old = game.row
    unimportant = {"table": old.table, "day_vague": old.day_vague}
    for colour in ("white", "black"):
        if version.sides[getattr(old, colour)].player:
            unimportant[f"{colour}_rating"] = getattr(old, f"{colour}_rating")
    return new._replace(**unimportant) != old  # type: ignore[arg-type]
