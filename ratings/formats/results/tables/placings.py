"""The placings table: a row for each player of a game that any number can play."""

import re
from collections.abc import Set
from dataclasses import dataclass, field
from datetime import date
from itertools import combinations
from math import comb

from ratings.formats.event import Event, Pairing
from ratings.formats.limits import NO_LIMITS, Limits
from ratings.formats.parsing.grid import Grid
from ratings.formats.parsing.headings import PLACINGS
from ratings.formats.parsing.table import HeadedGrid, find_table
from ratings.formats.results.tables.events import EventRows, TableEvents, read_round
from ratings.words import Refusal, say

COLUMNS = ("tournament", "date", "round", "game", "table", "player", "player_id", "place")
_PLACE = re.compile(r"[=t#]?0*([1-9][0-9]{0,3})(?:[.,]0*|=|st|nd|rd|th|ste|de|e|er|re|[eè]me)?")


@dataclass(slots=True)
class _Game:
    rows: EventRows
    day: date | None
    round: int | None
    line: int
    places: dict[int, int] = field(default_factory=dict)
    """By entrant."""


def read_placings_table(
    grid: Grid, filename: str = "", limits: Limits = NO_LIMITS
) -> list[Event] | None:
    """Return the events, or None if this is no placings table."""
    table = find_table(grid, PLACINGS, _suffices)
    if table is None:
        return None
    events = TableEvents(table, "placings", filename, limits)
    games = _read_games(table, events)
    events.check_games(sum(comb(len(game.places), 2) for game in games))
    for game in games:
        if len(game.places) == 1:
            cause = say("This game has only one player. Check its date and its number.")
            table.add_error(cause, game.line)
        _add_pairs(game)
    return events.finish()


def _suffices(columns: Set[str]) -> bool:
    return {"game", "place"} <= columns and bool(columns & {"player", "player_id"})


def _read_games(table: HeadedGrid, events: TableEvents) -> list[_Game]:
    """Group the rows into games, by tournament, date, round, game and table."""
    games: dict[object, _Game] = {}
    for count, (line, cells) in enumerate(table.rows(*COLUMNS), 1):
        tournament, day_cell, round_cell, name, at_table, player, member_id, place = cells
        events.check_games(count // 2)
        try:
            if not name:
                raise Refusal(say("The game is missing. Give its number on each of its rows."))
            rows, day = events.named(tournament), events.day(day_cell, line)
            key = (rows, day, round_cell.casefold(), name.casefold(), at_table.casefold())
            if key not in games:
                games[key] = _Game(rows, day, read_round(round_cell), line)
            entrant = rows.entrant(player, member_id, "", line)
            if entrant in games[key].places:
                raise Refusal(
                    say(
                        "{player} is in game “{game}” twice. Give each game its own number.",
                        player=player or member_id,
                        game=name[:40],
                    )
                )
            games[key].places[entrant] = _read_place(place)
        except Refusal as fault:
            table.add_error(fault.cause, line)
    return list(games.values())


def _read_place(text: str) -> int:
    if found := _PLACE.fullmatch(text.lower()):
        return int(found[1])
    raise Refusal(
        say(
            "“{text}” is not a place. Write 1 for the winner, and the same number for a tie.",
            text=text[:40],
        )
    )


def _add_pairs(game: _Game) -> None:
    pairings = game.rows.event.pairings
    number = pairings[-1].table + 1 if pairings else 1
    for (one, place), (other, other_place) in combinations(game.places.items(), 2):
        score = 1 + (place < other_place) - (place > other_place)
        pairings.append(
            Pairing(
                one,
                other,
                score,
                2 - score,
                round=game.round,
                day=game.day,
                colours_known=False,
                table=number,
                white_place=place,
                black_place=other_place,
                line=game.line,
            )
        )
