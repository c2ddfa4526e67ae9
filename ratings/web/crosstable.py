"""Builds a crosstable from games and byes, whether they are on record or in a report."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple

MOST_ROUND_COLUMNS = 30


class RoundResult(NamedTuple):
    """One side of a game or, with no opponent, a bye."""

    round: int | None
    score: int
    opponent: "CrosstableRow | None" = None
    is_white: bool | None = None
    played: bool = False


@dataclass(eq=False, kw_only=True)
class CrosstableRow:
    label: str
    number: int = 0
    """The number by which the cells of other rows refer to this one."""
    points: int = 0
    """In half points."""
    results: list[RoundResult] = field(default_factory=list, repr=False)
    places: dict[int, int] = field(default_factory=dict)
    """In a board game, the place at each table."""

    @property
    def wins(self) -> int:
        return list(self.places.values()).count(1)

    def add(self, result: RoundResult) -> None:
        self.results.append(result)
        self.points += result.score

    def cells(self, rounds: Sequence[int]) -> list[list[RoundResult]]:
        """Group the results by round. Without round columns, one cell holds them all."""
        if not rounds:
            return [self.results]
        by_round = defaultdict(list)
        for result in self.results:
            by_round[result.round].append(result)
        return [by_round[number] for number in rounds]


def enter_results(
    rows: Mapping[int, CrosstableRow],
    games: Iterable[Any],
    byes: Iterable[tuple[int, int | None, int]],
    only: Collection[int] | None = None,
) -> None:
    """Add the games and byes to the rows, or `only` to those that a page shows.

    A game has the fields of a `Pairing`. A bye is a row's key, a round and a score.
    """
    wanted = rows if only is None else only
    for game in games:
        for own, other, score, place, is_white in (
            (game.white, game.black, game.white_score, game.white_place, True),
            (game.black, game.white, game.black_score, game.black_place, False),
        ):
            if own in wanted:
                colour = is_white if game.colours_known else None
                rows[own].add(RoundResult(game.round, score, rows[other], colour, game.played))
                if game.table:
                    rows[own].places[game.table] = place
    for own, number, score in byes:
        if own in wanted:
            rows[own].add(RoundResult(number, score))


def round_columns(rounds: Iterable[int | None]) -> list[int]:
    """Return the rounds in order, or none if a game has no round or there are too many."""
    numbers = {number or 0 for number in rounds}
    return [] if 0 in numbers or len(numbers) > MOST_ROUND_COLUMNS else sorted(numbers)
