"""A report's results as they were read, in the order of the file."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from ratings.formats.event import Entrant, Event
from ratings.names.folding import fold
from ratings.reports.matching.match import Match

MOST_ROUND_COLUMNS = 30
MOST_IN_A_CELL = 60


class Outcome(NamedTuple):
    """One side of a game or, with no opponent, a bye."""

    round: int | None
    score: int
    opponent: int | None = None
    """The number of the opponent's row."""
    opponent_name: str = ""
    is_white: bool | None = None
    played: bool = False


@dataclass
class Row:
    entrant: Entrant
    match: Match
    outcomes: list[Outcome] = field(default_factory=list)
    places: dict[int, int] = field(default_factory=dict)
    """In a board game, the place at each table."""
    cells: list[list[Outcome]] = field(default_factory=list)
    estimates: list[tuple[int | None, int | None, int | None]] = field(default_factory=list)
    """For each list: the rating now, the rating after, and the change."""

    @property
    def number(self) -> int:
        return self.match.entrant + 1

    @property
    def label(self) -> str:
        return label_of(self.entrant)

    @property
    def points(self) -> int:
        return sum(outcome.score for outcome in self.outcomes)

    @property
    def is_cut(self) -> bool:
        return sum(map(len, self.cells)) < len(self.outcomes)


def label_of(entrant: Entrant) -> str:
    return entrant.name or id_of(entrant)


def id_of(entrant: Entrant) -> str:
    return entrant.member_id or entrant.unsure_id or entrant.fide_id


def matching(event: Event, matches: Sequence[Match], text: str) -> list[Match]:
    """Those whose name or id in the file has every word of the text."""
    words = fold(text).split()

    def fits(entrant: Entrant) -> bool:
        folded = fold(f"{entrant.name} {id_of(entrant)}")
        return all(word in folded for word in words)

    return [match for match in matches if not words or fits(event.entrants[match.entrant])]


def round_columns(event: Event) -> list[int]:
    """Empty where the games cannot be set out by round."""
    rounds = {each.round or 0 for each in event.pairings} | {bye.round or 0 for bye in event.byes}
    return [] if 0 in rounds or len(rounds) > MOST_ROUND_COLUMNS else sorted(rounds)


def rows_for(event: Event, matches: Sequence[Match], rounds: Sequence[int]) -> list[Row]:
    rows = {match.entrant: Row(event.entrants[match.entrant], match) for match in matches}
    for game in event.pairings:
        sides = (
            (game.white, game.black, game.white_score, game.white_place, True),
            (game.black, game.white, game.black_score, game.black_place, False),
        )
        for own, other, score, place, is_white in sides:
            if row := rows.get(own):
                colour = is_white if game.colours_known else None
                name = label_of(event.entrants[other])
                row.outcomes.append(
                    Outcome(game.round, score, other + 1, name, colour, game.played)
                )
                if game.table:
                    row.places[game.table] = place
    for bye in event.byes:
        if row := rows.get(bye.entrant):
            row.outcomes.append(Outcome(bye.round, bye.score))
    for row in rows.values():
        row.cells = _cells(row.outcomes, rounds)
    return list(rows.values())


def _cells(outcomes: list[Outcome], rounds: Sequence[int]) -> list[list[Outcome]]:
    if not rounds:
        return [outcomes[:MOST_IN_A_CELL]]
    by_round = defaultdict(list)
    for outcome in outcomes:
        by_round[outcome.round].append(outcome)
    return [by_round[number][:MOST_IN_A_CELL] for number in rounds]
