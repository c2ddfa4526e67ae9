"""The games table: a row for each game."""

from collections.abc import Set
from dataclasses import dataclass, field

from ratings.formats.event import Bye, Event, Pairing
from ratings.formats.limits import NO_LIMITS, Limits
from ratings.formats.parsing.cells import read_rating
from ratings.formats.parsing.grid import Grid
from ratings.formats.parsing.headings import GAMES, heading_key
from ratings.formats.parsing.scores import Notation, notation_of, read_score
from ratings.formats.parsing.table import HeadedGrid, find_table
from ratings.formats.results.hints import detect_game_by_scores
from ratings.formats.results.tables.events import EventRows, TableEvents, read_round
from ratings.words import Refusal, say

BYES = {"bye", "(bye)", "vrij", "exempt", "spielfrei", "freilos"}
COLUMNS = (
    *("tournament", "date", "round", "result"),
    *("white", "white_id", "white_fide_id", "white_rating"),
    *("black", "black_id", "black_fide_id", "black_rating"),
    *("white_score", "black_score"),
)


def read_games_table(
    grid: Grid, filename: str = "", limits: Limits = NO_LIMITS
) -> list[Event] | None:
    """Return the events, or None if this is no games table."""
    table = find_table(grid, GAMES, _suffices)
    if table is None:
        return None
    _locate_bare_columns(table)
    games = _Games(TableEvents(table, "games", filename, limits), "result" not in table.columns)
    for count, (line, cells) in enumerate(table.rows(*COLUMNS), 1):
        games.events.check_games(count)
        try:
            games.add(line, cells)
        except Refusal as fault:
            table.add_error(fault.cause, line)
    for (rows, notation), line in games.first_lines.items():
        if notation == "draughts":
            detect_game_by_scores(rows.event, line, (rows, "chess") in games.first_lines)
        elif notation == "lone 1" and (rows, "draughts") in games.first_lines:
            cause = say("Among draughts results, “1” can be a win or a draw. Write 2-0 or 1-1.")
            table.add_error(cause, line)
    if games.undecided:
        cause = say("Games left out for having no result: {count}.", count=len(games.undecided))
        table.warn(cause, games.undecided[0])
    return games.events.finish()


@dataclass
class _Games:
    events: TableEvents
    in_two_columns: bool
    """Each side's score stands apart, and there is no column of results."""
    undecided: list[int] = field(default_factory=list)
    first_lines: dict[tuple[EventRows, Notation | None], int] = field(default_factory=dict)
    """Where each tournament first uses each notation of results."""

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
        self.first_lines.setdefault((rows, notation_of(result)), line)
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
