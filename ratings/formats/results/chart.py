"""Results as a wall chart holds them: a row for each player, so each game from both sides."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from datetime import date
from typing import NamedTuple

from ratings.formats.event import Bye, Entrant, Event, Pairing
from ratings.formats.parsing.fields import is_dummy
from ratings.formats.results.chart_totals import Total, check_totals
from ratings.words import Message, say

MOST_ROUNDS = 999
LONGEST_UNDATED_DAYS = 30


class Cell(NamedTuple):
    opponent: int = 0
    """The number of the opponent's row, or 0."""
    colour: str = ""
    """`w`, `b` or empty."""
    score: int | None = None
    """In half points. None while there is no result."""
    played: bool = False


EMPTY = Cell()
FAULTY = Cell(opponent=-1)
"""A cell whose error has been reported, so that the opponent's cell adds no second one."""


@dataclass(slots=True)
class ChartRow:
    number: int
    entrant: Entrant
    cells: dict[int, Cell] = field(default_factory=dict)
    """By round. A chart without rounds has numbers below 0, the same for both sides of a game."""
    total: float | None = None


def read_chart(
    event: Event, rows: Iterable[ChartRow], days: Mapping[int, date | None]
) -> list[int]:
    """Fill the event with the players, their byes, and the games on which both sides agree.

    Return the number of each entrant's row.
    """
    chart = _Chart(event, rows, days)
    for number in chart.index:
        row = chart.rows[number]
        for round_, cell in row.cells.items():
            chart.read_cell(row, round_, cell)
    event.pairings.sort(key=lambda pairing: pairing.round or 0)
    warn_of_open_games(event, chart.open_games, chart.first_open_line)
    warn_of_undated_games(event, [game for game in event.pairings if game.round not in days])
    if not event.errors:
        check_totals(event, chart.totals())
    return list(chart.index)


def cell_error(event: Event, entrant: Entrant, round_: int, cause: Message) -> None:
    if round_ < 0:
        told = say("{name}: {cause}", name=entrant.name, cause=cause)
    else:
        told = say("{name}, round {round}: {cause}", name=entrant.name, round=round_, cause=cause)
    event.error(told, entrant.line)


def warn_of_open_games(event: Event, count: int, line: int | None) -> None:
    if count:
        cause = say(
            "Pairings without a result are left out ({count} in all). "
            "Send the file again once they have been played.",
            count=count,
        )
        event.warn(cause, line)


def warn_of_undated_games(event: Event, undated: list[Pairing]) -> None:
    """Warn that games count on the last day, where that may put them in another rating period."""
    if not undated:
        return
    span = (event.end - event.start).days + 1 if event.start and event.end else None
    others_are_dated = any(game.day for game in event.pairings)
    if (others_are_dated and span != 1) or (span or 0) > LONGEST_UNDATED_DAYS:
        cause = say(
            "Games without a date: {count}. They count as played on the tournament's last day. "
            "If they belong to an earlier rating period, give their dates.",
            count=len(undated),
        )
        event.warn(cause, undated[0].line)


def warn_if_unfinished(event: Event, planned_rounds: int, line: int | None = None) -> None:
    last = max((pairing.round or 0 for pairing in event.pairings), default=0)
    if 0 < last < planned_rounds:
        cause = say(
            "The results stop at round {last} of {planned}. "
            "If the event goes on, send the file again when it has ended.",
            last=last,
            planned=planned_rounds,
        )
        event.warn(cause, line)


class _Chart:
    def __init__(
        self, event: Event, rows: Iterable[ChartRow], days: Mapping[int, date | None]
    ) -> None:
        self.event = event
        self.days = days
        self.rows: dict[int, ChartRow] = {}
        self.index: dict[int, int] = {}
        self.open_games = 0
        self.first_open_line: int | None = None
        for row in rows:
            self._add_row(row)

    def read_cell(self, row: ChartRow, round_: int, cell: Cell) -> None:
        if cell is FAULTY:
            return
        if cell.opponent in self.index:
            self._read_game(row, round_, cell)
        elif cell.score is None:
            return
        elif cell.opponent == 0 or self._is_bye_against_dummy(cell):
            self.event.byes.append(Bye(self.index[row.number], round_, cell.score))
        else:
            cause = say(
                "The opponent is number {number}, who is not in the file. "
                "Correct the number or, if the file is cut off, export it again.",
                number=cell.opponent,
            )
            cell_error(self.event, row.entrant, round_, cause)

    def totals(self) -> list[Total]:
        rows = (self.rows[number] for number in self.index)
        return [
            Total(row.total, [cell.score for cell in row.cells.values() if cell.score is not None])
            for row in rows
        ]

    def _is_bye_against_dummy(self, cell: Cell) -> bool:
        """Tell whether the opponent is a dummy, and not an empty line that was cut off."""
        dummy = self.rows.get(cell.opponent)
        return dummy is not None and bool(dummy.entrant.name or dummy.cells or not cell.played)

    def _add_row(self, row: ChartRow) -> None:
        line = row.entrant.line
        if row.number in self.rows:
            cause = say(
                "{name} has number {number}, which {other} has too. "
                "Give each player one line and a number of their own.",
                name=row.entrant.name,
                number=row.number,
                other=self.rows[row.number].entrant.name,
            )
            self.event.error(cause, line)
            return
        self.rows[row.number] = row
        if not is_dummy(row.entrant):
            self.index[row.number] = len(self.event.entrants)
            self.event.entrants.append(row.entrant)
            return
        cause = say(
            "Number {number} is taken for a dummy, so its pairings count as byes. "
            "If it is a player, fill in the name.",
            number=row.number,
        )
        scores = [cell.score for cell in row.cells.values() if cell.played]
        doubtful = any(scores) or (scores and not any(map(str.isalpha, row.entrant.name)))
        (self.event.warn if doubtful else self.event.note)(cause, line)

    def _read_game(self, row: ChartRow, round_: int, cell: Cell) -> None:
        other = self.rows[cell.opponent]
        mirror = other.cells.get(round_, EMPTY)
        if mirror is FAULTY or (mirror.opponent == row.number and other.number < row.number):
            return
        if fault := _fault(row, other, cell, mirror):
            cell_error(self.event, row.entrant, round_, fault)
        elif cell.score is None or mirror.score is None:
            self.open_games += 1
            self.first_open_line = self.first_open_line or row.entrant.line
        else:
            sides = [(self.index[row.number], cell.score), (self.index[other.number], mirror.score)]
            if cell.colour == "b" or mirror.colour == "w":
                sides.reverse()
            (white, white_score), (black, black_score) = sides
            pairing = Pairing(white, black, white_score, black_score, cell.played)
            pairing.round = round_ if round_ > 0 else None
            pairing.day = self.days.get(round_)
            pairing.colours_known = cell.colour != mirror.colour
            pairing.line = self.event.entrants[white].line
            self.event.pairings.append(pairing)


def _fault(row: ChartRow, other: ChartRow, cell: Cell, mirror: Cell) -> Message | None:
    if other is row:
        return say("This player is paired with themselves. Correct the opponent's number.")
    if mirror.opponent != row.number:
        return say(
            "The opponent is {other}, who has another opponent or none. "
            "Make both sides agree or, if the file is cut off, export it again.",
            other=_with_line(other.entrant),
        )
    if (
        (cell.score is None) != (mirror.score is None)
        or cell.played != mirror.played
        or (cell.score or 0) + (mirror.score or 0) > 2
    ):
        return say(
            "This result and that of {other} contradict each other. Correct the one that is wrong.",
            other=_with_line(other.entrant),
        )
    if cell.played and cell.colour and cell.colour == mirror.colour:
        return say(
            "The opponent, {other}, has the same colour. Correct one of the two.",
            other=_with_line(other.entrant),
        )
    return None


def _with_line(entrant: Entrant) -> Message | str:
    if entrant.line is None:
        return entrant.name
    return say("{name} (line {line})", name=entrant.name, line=entrant.line)
