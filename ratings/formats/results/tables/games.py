"""The games table: a row for each game."""

from dataclasses import dataclass, field

from ratings.formats.columns.kinds import KINDS
from ratings.formats.event import Bye, Event, Pairing
from ratings.formats.limits import NO_LIMITS, Limits
from ratings.formats.parsing.cells import read_rating
from ratings.formats.parsing.grid import Grid
from ratings.formats.parsing.headings import GAMES, HOME_AND_AWAY, PLAYER_WORDS, heading_key
from ratings.formats.parsing.scores import Notation, Score
from ratings.formats.parsing.table import HeadedGrid, find_table
from ratings.formats.parsing.table_layout import AS_FOUND, ColumnsNeeded, TableLayout
from ratings.formats.results.hints import detect_game_by_scores
from ratings.formats.results.tables.events import EventRows, TableEvents, read_round
from ratings.formats.results.tables.habits import (
    count_both_sides_once,
    locate_spread_result,
    names_opponents,
)
from ratings.formats.results.tables.outcomes import BYES, Outcomes, game_rows
from ratings.words import Refusal, say

THIRD_PLAYER = {f"{word}3" for word in PLAYER_WORDS}


def find_games_table(grid: Grid, layout: TableLayout = AS_FOUND) -> HeadedGrid | None:
    by_teams = bool(layout.roles & {"home", "away"})
    for headings in (HOME_AND_AWAY,) if by_teams else (GAMES, HOME_AND_AWAY):
        if table := find_table(grid, headings, KINDS["games"].suffices, layout):
            if not layout.roles and THIRD_PLAYER & set(map(heading_key, table.header.cells)):
                return None
            if not layout.complete:
                _locate_bare_columns(table)
                locate_spread_result(table)
            _refuse_one_column_for_both(table)
            return table
    return None


def read_games_table(
    grid: Grid, filename: str = "", limits: Limits = NO_LIMITS, layout: TableLayout = AS_FOUND
) -> list[Event] | None:
    """Return the events, or None if this is no games table."""
    table = find_games_table(grid, layout)
    if table is None:
        return None
    _warn_of_swapped_colours(table)
    events = TableEvents(table, "games", filename, limits)
    events.check_rows()
    games = _Games(events, Outcomes(table), _has_colours(table))
    for count, (line, cells) in enumerate(game_rows(table), 1):
        events.check_limits(count)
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
    found = events.finish()
    second = table.columns.get("black", table.columns.get("away"))
    if second is not None and names_opponents([table.header.cells[second]]):
        for event in found:
            count_both_sides_once(event)
    return found


@dataclass
class _Games:
    events: TableEvents
    outcomes: Outcomes
    colours_known: bool
    first_lines: dict[tuple[EventRows, Notation | None], int] = field(default_factory=dict)
    """Where each tournament first uses each notation of results."""

    def add(self, line: int, cells: tuple[str, ...]) -> None:
        tournament, day, round_cell = cells[:3]
        result = self.outcomes.written(cells)
        rows, round_number = self.events.named(tournament), read_round(round_cell)
        if cells[4].lower() in BYES or cells[8].lower() in BYES:
            points = None if result.lower() in BYES else self.outcomes.read(result)[0]
            _add_bye(rows, cells, points, round_number, line)
            return
        white = rows.entrant(cells[4], cells[5], cells[6], line)
        black = rows.entrant(cells[8], cells[9], cells[10], line)
        _check_two_people(rows.event, white, black)
        score, notation = self.outcomes.read(result)
        if score is None:
            self.events.undecided.append(line)
            return
        pairing = Pairing(white, black, *score, round_number, self.events.day(day, line), line=line)
        pairing.colours_known = self.colours_known
        if cells[7] or cells[11]:
            pairing.white_rating = read_rating(cells[7])
            pairing.black_rating = read_rating(cells[11])
        self.first_lines.setdefault((rows, notation), line)
        rows.event.pairings.append(pairing)


def _add_bye(
    rows: EventRows,
    cells: tuple[str, ...],
    score: Score | None,
    round_number: int | None,
    line: int,
) -> None:
    side = 0 if cells[8].lower() in BYES else 1
    player, member_id, fide_id, _ = cells[8:12] if side else cells[4:8]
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


def _refuse_one_column_for_both(table: HeadedGrid) -> None:
    sides = [at for role, at in table.columns.items() if role in ("white", "black", "home", "away")]
    if len(set(sides)) < len(sides):
        raise ColumnsNeeded(say("Each of the two players needs a column of their own."))


def _warn_of_swapped_colours(table: HeadedGrid) -> None:
    """Numbers that were given for several files may not fit this one."""
    for side, other in (("white", "black"), ("black", "white")):
        heading = table.header.cells[table.columns[side]] if side in table.columns else ""
        if heading_key(heading) in GAMES[other]:
            cause = say("The column “{heading}” is read as the other colour.", heading=heading)
            table.warn(cause, table.header.line)


def _has_colours(table: HeadedGrid) -> bool:
    if table.columns.keys() & {"home", "away", "white"}:
        return not table.columns.keys() & {"home", "away"}
    by_id = "white_id" if "white_id" in table.columns else "white_fide_id"
    return heading_key(table.header.cells[table.columns[by_id]]) not in HOME_AND_AWAY[by_id]


def _locate_bare_columns(table: HeadedGrid) -> None:
    """Assign two columns with one heading, as in “White, Elo, Black, Elo”, in order."""
    columns = table.columns
    keys = [heading_key(cell) for cell in table.header.cells]
    teams = {"white": columns.get("home", 0), "black": columns.get("away", 0)}
    sides = sorted(teams, key=lambda side: columns.get(side, teams[side]))
    for kind in ("rating", "id", "fide_id"):
        places = [at for at, key in enumerate(keys) if f"white{key}" in GAMES[f"white_{kind}"]]
        given = any(role in (f"white_{kind}", f"black_{kind}") for role, _ in table.layout.columns)
        if len(places) == len(sides) and not given and table.named.isdisjoint(places):
            for side, place in zip(sides, places, strict=True):
                columns.setdefault(f"{side}_{kind}", place)
