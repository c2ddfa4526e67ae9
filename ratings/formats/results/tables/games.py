"""The games table: a row for each game."""

from collections.abc import Set
from dataclasses import dataclass, field

from ratings.formats.event import Bye, Event, Pairing
from ratings.formats.findings import Finding, Grade
from ratings.formats.limits import NO_LIMITS, Limits
from ratings.formats.parsing.cells import read_rating
from ratings.formats.parsing.grid import Grid
from ratings.formats.parsing.headings import GAMES, heading_key
from ratings.formats.parsing.scores import (
    is_chess_score,
    is_draughts_score,
    is_lone_one,
    read_score,
)
from ratings.formats.parsing.table import HeadedGrid, find_table
from ratings.formats.results.hints import detect_game_by_scores
from ratings.formats.results.tables.events import EventRows, TableEvents, read_round
from ratings.words import Refusal, say

FORMAT = "games"
BYES = {"bye", "(bye)", "vrij", "exempt", "spielfrei", "freilos"}
COLUMNS = (
    *("tournament", "date", "round", "result"),
    *("white", "white_id", "white_fide_id", "white_rating"),
    *("black", "black_id", "black_fide_id", "black_rating"),
    *("white_score", "black_score"),
)


def is_games_table(grid: Grid) -> bool:
    return _find(grid) is not None


def read_games_table(grid: Grid, filename: str = "", limits: Limits = NO_LIMITS) -> list[Event]:
    table = _find(grid)
    if table is None:
        raise Refusal(say("A games table needs the columns date, white, black and result."))
    games = _Games(TableEvents(table, FORMAT, filename, limits), "result" not in table.columns)
    for count, (line, cells) in enumerate(table.rows(*COLUMNS), 1):
        games.events.check_games(count)
        try:
            games.add(line, cells)
        except Refusal as fault:
            table.add_error(fault.cause, line)
    for rows, line in games.two_points.items():
        detect_game_by_scores(rows.event, line, rows in games.one_point)
    for rows, line in games.lone_ones.items():
        if rows in games.two_points:
            cause = say("Among draughts results, “1” can be a win or a draw. Write 2-0 or 1-1.")
            table.add_error(cause, line)
    if games.undecided:
        cause = say("Games left out for having no result: {count}.", count=len(games.undecided))
        table.findings.append(Finding(Grade.WARNING, cause, games.undecided[0]))
    return games.events.finish()


@dataclass
class _Games:
    events: TableEvents
    in_two_columns: bool
    """Each side's score stands apart, and there is no column of results."""
    undecided: list[int] = field(default_factory=list)
    lone_ones: dict[EventRows, int] = field(default_factory=dict)
    """The first line of each tournament whose result is just “1”."""
    two_points: dict[EventRows, int] = field(default_factory=dict)
    """The first line of each tournament whose result is on the scale of draughts."""
    one_point: set[EventRows] = field(default_factory=set)

    def add(self, line: int, cells: tuple[str, ...]) -> None:
        tournament, day, round_cell, result = cells[:4]
        if self.in_two_columns:
            result = f"{cells[12]}-{cells[13]}"
        rows, round_number = self.events.named(tournament), read_round(round_cell)
        if cells[4].lower() in BYES or cells[8].lower() in BYES:
            _add_bye(rows, cells, result, round_number, line)
            return
        white = rows.entrant(cells[4], cells[5], cells[6], line)
        black = rows.entrant(cells[8], cells[9], cells[10], line)
        _check_two_people(rows.event, white, black)
        score = read_score(result)
        if score is None:
            self.undecided.append(line)
            return
        pairing = Pairing(white, black, *score, round_number, self.events.day(day, line), line=line)
        if cells[7] or cells[11]:
            pairing.white_rating = read_rating(cells[7])
            pairing.black_rating = read_rating(cells[11])
        if is_draughts_score(result):
            self.two_points.setdefault(rows, line)
        elif is_chess_score(result):
            self.one_point.add(rows)
        elif is_lone_one(result):
            self.lone_ones.setdefault(rows, line)
        rows.event.pairings.append(pairing)


def _add_bye(
    rows: EventRows, cells: tuple[str, ...], result: str, round_number: int | None, line: int
) -> None:
    side = 0 if cells[8].lower() in BYES else 1
    player, member_id, fide_id, _ = cells[8:12] if side else cells[4:8]
    score = None if result.lower() in BYES else read_score(result)
    entrant = rows.entrant(player, member_id, fide_id, line)
    rows.event.byes.append(Bye(entrant, round_number, score[side] if score else 0))


def _check_two_people(event: Event, white: int, black: int) -> None:
    one, other = event.entrants[white], event.entrants[black]
    if white == black or (one.member_id and one.member_id == other.member_id):
        raise Refusal(
            say(
                "{player} is paired with themselves. Correct one side, or give ids to namesakes.",
                player=one.label,
            )
        )


def _find(grid: Grid) -> HeadedGrid | None:
    table = find_table(grid, GAMES, _suffices)
    if table is not None:
        _locate_bare_columns(table)
    return table


def _suffices(columns: Set[str]) -> bool:
    return ("result" in columns or columns >= {"white_score", "black_score"}) and all(
        columns & {side, f"{side}_id", f"{side}_fide_id"} for side in ("white", "black")
    )


def _locate_bare_columns(table: HeadedGrid) -> None:
    """Assign two columns with one heading, as in “White, Elo, Black, Elo”, in order."""
    columns = table.columns
    keys = [heading_key(cell) for cell in table.header.cells]
    sides = sorted(("white", "black"), key=lambda side: columns.get(side, 0))
    for kind in ("rating", "id", "fide_id"):
        places = [at for at, key in enumerate(keys) if f"white{key}" in GAMES[f"white_{kind}"]]
        if len(places) == len(sides):
            for side, place in zip(sides, places, strict=True):
                columns.setdefault(f"{side}_{kind}", place)
