"""Games in one shape, whether they are in a report or on record."""

from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable, Iterator, Mapping, Sequence
from datetime import date
from itertools import islice
from typing import NamedTuple

from ratings.formats.event import Event

FURTHEST_LOOK = 50
"""How far down one pair's games to look for a fit, so that the work stays linear."""


class Row(NamedTuple):
    """A game's facts, named as in `Game`. `white` and `black` are numbers for people."""

    white: int
    black: int
    white_score: int
    black_score: int
    played: bool
    day: date
    day_vague: bool
    round: int | None
    colours_known: bool
    white_rating: int | None
    black_rating: int | None
    table: int
    white_place: int
    black_place: int

    @property
    def pair(self) -> tuple[int, int]:
        return (self.white, self.black) if self.white < self.black else (self.black, self.white)

    def turned(self) -> "Row":
        """The same game with its sides in the other order."""
        return self._replace(
            white=self.black,
            black=self.white,
            white_score=self.black_score,
            black_score=self.white_score,
            white_rating=self.black_rating,
            black_rating=self.white_rating,
            white_place=self.black_place,
            black_place=self.white_place,
        )


Rows = Mapping[int, Row]
"""By a pairing's index, or by a game's id."""


def rows_of(event: Event, people: Sequence[int], end: date) -> Iterator[Row]:
    """Yield a row for each pairing. `people` has a number for each entrant."""
    # One date for several rounds may be only a stand-in, such as the last day.
    one_date = len({pairing.day for pairing in event.pairings}) == 1
    vague = one_date and len({pairing.round for pairing in event.pairings}) > 1
    for each in event.pairings:
        yield Row(
            people[each.white],
            people[each.black],
            each.white_score,
            each.black_score,
            each.played,
            each.day or end,
            vague or each.day is None,
            each.round,
            each.colours_known,
            each.white_rating or event.entrants[each.white].rating,
            each.black_rating or event.entrants[each.black].rating,
            each.table,
            each.white_place,
            each.black_place,
        )


def same_colours(one: Row, other: Row) -> bool:
    known = one.colours_known and other.colours_known
    return not known or one.white == other.white or one.black == other.black


def same_result(one: Row, other: Row) -> bool:
    """Compare the colours and results of two rows that share at least one person."""
    if not same_colours(one, other):
        return False
    if one.white != other.white and one.black != other.black:
        other = other.turned()
    return _result(one) == _result(other)


def _result(row: Row) -> tuple[int, ...]:
    return row.white_score, row.black_score, row.played, row.white_place, row.black_place


def rounds_fit(one: Row, other: Row) -> bool:
    return one.round is None or other.round is None or one.round == other.round


class Pairs:
    """A one-to-one pairing of new rows with old rows, built by calling `by` for each pass."""

    def __init__(self, new: Rows, old: Rows) -> None:
        self.new, self.old = new, old
        self.found: dict[int, int] = {}
        self._taken: set[int] = set()

    def by(self, key: Callable[[Row], Hashable], fits: Callable[[Row, Row], bool]) -> None:
        """Pair the rows left over that have the same `key` and that `fits` accepts."""
        if len(self.found) == len(self.new) or self._taken.issuperset(self.old):
            return
        waiting: dict[Hashable, list[int]] = defaultdict(list)
        for at, row in reversed(list(self.old.items())):
            if at not in self._taken:
                waiting[key(row)].append(at)
        for at, row in self.new.items():
            stack = [] if at in self.found else waiting.get(key(row), [])
            for place in islice(reversed(range(len(stack))), FURTHEST_LOOK):
                if fits(row, self.old[stack[place]]):
                    self.found[at] = stack.pop(place)
                    self._taken.add(self.found[at])
                    break

    def undo(self, new: Iterable[int]) -> None:
        for at in list(new):
            self._taken.remove(self.found.pop(at))

    def in_broken_tables(self) -> list[int]:
        """List the paired rows of games of placings that are paired only in part."""
        tables = {self.new[at].table for at in self.found} - {0}
        if not tables:
            return []
        broken = {row.table for at, row in self.new.items() if at not in self.found} & tables
        return [at for at in self.found if self.new[at].table in broken]
