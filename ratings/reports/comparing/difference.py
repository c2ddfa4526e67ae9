"""Changes to a tournament's games, game by game, ready to show."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from datetime import date
from typing import NamedTuple

from ratings.reports.comparing.ledger import KnownGame
from ratings.reports.comparing.people import Person
from ratings.reports.comparing.rows import Row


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

    @property
    def players(self) -> list[str]:
        return [name for _, name in self.places] or [self.white, self.black]


class GameChange(NamedTuple):
    old: ShownGame | None
    new: ShownGame | None
    line: int | None = None
    rated: bool = False


class Counts(NamedTuple):
    added: int = 0
    corrected: int = 0
    removed: int = 0


@dataclass
class Difference:
    added: list[GameChange] = field(default_factory=list)
    corrected: list[GameChange] = field(default_factory=list)
    removed: list[GameChange] = field(default_factory=list)
    unchanged: int = 0

    def __iter__(self) -> Iterator[GameChange]:
        yield from (*self.removed, *self.corrected, *self.added)

    def reversed(self) -> "Difference":
        """Return the changes that undo these."""
        added, corrected, removed = (
            [change._replace(old=change.new, new=change.old) for change in changes]
            for changes in (self.removed, self.corrected, self.added)
        )
        return Difference(added, corrected, removed, self.unchanged)

    @property
    def counts(self) -> Counts:
        return Counts(len(self.added), len(self.corrected), len(self.removed))

    @property
    def count(self) -> int:
        return sum(self.counts)


class Edit(NamedTuple):
    game_id: int
    row: Row | None
    """What the game becomes, or None if it is removed."""
    line: int | None = None


def describe(
    before: Mapping[int, KnownGame], edits: Iterable[Edit], persons: Mapping[int, Person]
) -> Difference:
    """Sort the edits into games that are added, corrected, removed and unchanged."""
    difference = Difference()
    standing = {key: game for key, game in before.items() if not game.dropped}
    for old_ids, new in _whole_games(standing, edits):
        old = [standing[key].row for key in old_ids]
        rows = [edit.row for edit in new if edit.row]
        if old and _is_unchanged(standing, old_ids, new, persons):
            difference.unchanged += 1
            continue
        ids = (*old_ids, *(edit.game_id for edit in new))
        rated = any(before[key].needs_correction for key in ids if key in before)
        line = new[0].line if new else None
        change = GameChange(_shown(old, persons), _shown(rows, persons), line, rated)
        kind = difference.corrected if old and rows else difference.added
        (kind if rows else difference.removed).append(change)
    return difference


def _whole_games(
    standing: Mapping[int, KnownGame], edits: Iterable[Edit]
) -> Iterator[tuple[list[int], list[Edit]]]:
    """Yield each game's ids before and its edits. A game of placings is one for each pair."""
    new_tables: dict[int, list[Edit]] = defaultdict(list)
    removed_tables = []
    for edit in edits:
        old = standing.get(edit.game_id)
        if edit.row and edit.row.table:
            new_tables[edit.row.table].append(edit)
        elif old and old.row.table:
            removed_tables.append(old.row.table)
        elif old or edit.row:
            yield [edit.game_id] if old else [], [edit] if edit.row else []
    old_tables: dict[int, list[int]] = defaultdict(list)
    for key, game in standing.items() if new_tables or removed_tables else ():
        old_tables[game.row.table or -key].append(key)
    for new in new_tables.values():
        were_in = (standing[edit.game_id].row.table for edit in new if edit.game_id in standing)
        shared = Counter(table for table in were_in if table in old_tables).most_common(1)
        yield old_tables.pop(shared[0][0]) if shared else [], new
    for table in dict.fromkeys(removed_tables):
        if table in old_tables:
            yield old_tables[table], []


def _is_unchanged(
    standing: Mapping[int, KnownGame],
    old_ids: list[int],
    new: list[Edit],
    persons: Mapping[int, Person],
) -> bool:
    return {*old_ids} == {edit.game_id for edit in new} and all(
        edit.row and is_same_game(standing[edit.game_id].row, edit.row, persons) for edit in new
    )


def is_same_game(old: Row, new: Row, persons: Mapping[int, Person]) -> bool:
    """Compare two rows, but not members' ratings: those move through a season's files."""
    if old == new:
        return True
    unimportant = {"table": old.table, "day_vague": old.day_vague}
    for colour in ("white", "black"):
        if persons[getattr(old, colour)].player:
            unimportant[f"{colour}_rating"] = getattr(old, f"{colour}_rating")
    return new._replace(**unimportant) == old  # type: ignore[arg-type]


def _shown(rows: Sequence[Row], persons: Mapping[int, Person]) -> ShownGame | None:
    if not rows:
        return None
    first = rows[0]
    facts = (getattr(first, name) for name in ShownGame._fields[2:-1])
    game = ShownGame(persons[first.white].name, persons[first.black].name, *facts)
    if not first.table:
        return game
    places = {(row.white_place, row.white) for row in rows}
    places |= {(row.black_place, row.black) for row in rows}
    return game._replace(places=tuple(sorted((n, persons[side].name) for n, side in places)))
