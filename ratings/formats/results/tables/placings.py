"""The placings table: a row for each player of a game, with their place or their score."""

import re
from collections import Counter
from functools import lru_cache

from ratings.formats.columns.kinds import KINDS
from ratings.formats.event import Event
from ratings.formats.limits import NO_LIMITS, Limits, check_game_size
from ratings.formats.parsing.cells import plain_number
from ratings.formats.parsing.grid import Grid
from ratings.formats.parsing.table import HeadedGrid, find_table
from ratings.formats.parsing.table_layout import AS_FOUND, TableLayout
from ratings.formats.results.tables.events import TableEvents, read_round
from ratings.formats.results.tables.ranking import (
    RankedGame,
    add_pairs,
    note_who_wins,
    places_by,
    places_by_score,
    read_points,
)
from ratings.words import Refusal, say

COLUMNS = ("tournament", "date", "round", "game", "table", "player", "player_id")
_PLACE = re.compile(
    r"[=t#]?0*([1-9][0-9]{0,3})(?:([.,]50*|½)|[.,]0*|=|st|nd|rd|th|ste|de|e|er|re|[eè]me)?"
)


def find_placings_table(grid: Grid, layout: TableLayout = AS_FOUND) -> HeadedGrid | None:
    """Find a table of places or of scores. Where it has both, the places count."""
    for name in [layout.kind] if layout.kind else ["placings", "scores"]:
        kind = KINDS[name]
        table = find_table(grid, kind.headings, kind.suffices, layout)
        # Without a column for the game, a ranking with a date would pass for one.
        if table and ("game" in table.columns or layout.roles):
            return table
    return None


def read_placings_table(
    grid: Grid, filename: str = "", limits: Limits = NO_LIMITS, layout: TableLayout = AS_FOUND
) -> list[Event] | None:
    """Return the events, or None if this is no placings table."""
    table = find_placings_table(grid, layout)
    if table is None:
        return None
    events = TableEvents(table, "placings", filename, limits)
    by_score = "place" not in table.columns
    games = _read_games(table, events, by_score)
    for game in games:
        if len(game.cells) == 1:
            cause = say("This game has only one player. Check its date and its number.")
            table.add_error(cause, game.line)
            continue
        cells = list(game.cells.values())
        try:
            add_pairs(game, places_by_score(cells, layout.wins) if by_score else _places(cells))
        except Refusal as fault:
            table.add_error(fault.cause, game.line)
    if by_score:
        note_who_wins(table)
    return events.finish()


def _read_games(table: HeadedGrid, events: TableEvents, by_score: bool) -> list[RankedGame]:
    """Group the rows into games, by tournament, date, round, game and table.

    A game with a place or a score that cannot be read is left out whole, with that error.
    """
    games: dict[object, RankedGame] = {}
    faulty, pairs = set(), 0
    column, check = ("score", read_points) if by_score else ("place", _read_place)
    for count, (line, cells) in enumerate(table.rows(*COLUMNS, column), 1):
        tournament, day_cell, round_cell, name, at_table, player, member_id, outcome = cells
        try:
            if not name and "game" in table.columns:
                raise Refusal(say("The game is missing. Give its number on each of its rows."))
            rows, day = events.named(tournament), events.day(day_cell, line)
            key = (rows, day, round_cell.casefold(), name.casefold(), at_table.casefold())
            entrant = rows.entrant(player, member_id, "", line)
            if key not in games:
                games[key] = RankedGame(rows, day, read_round(round_cell), line)
            if entrant in games[key].cells:
                raise Refusal(
                    say(
                        "{player} is in game “{game}” twice. Give each game its own number.",
                        player=player or member_id,
                        game=(name or at_table or round_cell or day_cell)[:40],
                    )
                )
        except Refusal as fault:
            table.add_error(fault.cause, line)
            continue
        pairs += len(games[key].cells)
        games[key].cells[entrant] = outcome
        check_game_size(len(games[key].cells), line)
        events.check_limits(max(pairs, count // 2))
        try:
            check(outcome)
        except Refusal as fault:
            faulty.add(key)
            table.add_error(fault.cause, line)
    return [game for key, game in games.items() if key not in faulty]


def _places(cells: list[str]) -> list[int]:
    """Read a game's places. A tie that is written as its average, 2.5, gets its first place."""
    halves = list(map(_read_place, cells))
    if not any(half % 2 for half in halves):
        return [half // 2 for half in halves]
    shared = Counter(halves)
    for cell, half in zip(cells, halves, strict=True):
        if half % 2 and shared[half] == 1:
            raise Refusal(say("“{text}” is the place of a tie, but nobody shares it.", text=cell))
    return places_by(halves)


@lru_cache(maxsize=1024)
def _read_place(text: str) -> int:
    """Return twice the place."""
    if found := _PLACE.fullmatch(plain_number(text).lower()):
        return 2 * int(found[1]) + bool(found[2])
    raise Refusal(
        say(
            "“{text}” is not a place. Write 1 for the winner, and the same number for a tie.",
            text=text[:40],
        )
    )
