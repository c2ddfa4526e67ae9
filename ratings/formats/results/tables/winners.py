"""A table with a row for each game and a column for each player, and a winner or scores."""

import re
from math import comb

from ratings.formats.columns.kinds import KINDS
from ratings.formats.event import Event
from ratings.formats.limits import Limits, check_game_size
from ratings.formats.parsing.cells import BLANKS, numeric_id
from ratings.formats.parsing.grid import Grid
from ratings.formats.parsing.table import HeadedGrid, find_table
from ratings.formats.parsing.table_layout import ColumnsNeeded, TableLayout
from ratings.formats.results.tables.draws import TIES, draw_column, marks_draw
from ratings.formats.results.tables.events import TableEvents, read_round
from ratings.formats.results.tables.ranking import (
    RankedGame,
    add_pairs,
    note_who_wins,
    places_by,
    places_by_score,
)
from ratings.names.folding import name_key
from ratings.words import Refusal, say

ROLES = ("player", "finisher", "winner", "loser", "score", "draw")
_AND = re.compile(r"[&+/;]| (?:and|en|et|und) ", re.IGNORECASE)
_AND_OR_COMMA = re.compile(f",|{_AND.pattern}", re.IGNORECASE)

Row = dict[str, list[str]]
"""A game's cells, for each of `ROLES`."""


def find_winners_table(grid: Grid, layout: TableLayout) -> HeadedGrid | None:
    """Find the table, which is only read once the user has named its columns."""
    kind = KINDS["winners"]
    table = find_table(grid, kind.headings, kind.suffices, layout) if layout.roles else None
    if table is None:
        return None
    if "loser" in table.columns and not layout.complete and "draw" not in dict(layout.columns):
        at = draw_column(table.header.cells)
        if at is not None and at not in table.columns.values():
            table.columns["draw"] = at
    count = {role: len(table.repeats(role)) for role in ROLES if role != "draw"}
    if count["score"] not in (0, count["player"]):
        raise ColumnsNeeded(say("Name one column of scores for each column of players."))
    if count["finisher"] and count["finisher"] < sum(count.values()):
        cause = say("Players in their order of finishing need no other players, winner or scores.")
        raise ColumnsNeeded(cause)
    if _seats(table) < 2:
        raise ColumnsNeeded(say("Name a column for each of the players: two at least."))
    return table


def read_winners_table(
    grid: Grid, filename: str, limits: Limits, layout: TableLayout
) -> list[Event] | None:
    """Return the events. With only two columns of players, the games are ordinary ones."""
    table = find_winners_table(grid, layout)
    if table is None:
        return None
    many = _seats(table) > 2
    events = TableEvents(table, "placings" if many else "games", filename, limits)
    events.check_rows()
    columns = [(role, column) for role in ROLES for column in table.repeats(role)]
    pairs = 0
    for line, cells in table.rows("tournament", "date", "round", *(each for _, each in columns)):
        row: Row = {role: [] for role in ROLES}
        for (role, _), cell in zip(columns, cells[3:], strict=True):
            row[role].append("" if cell.lower() in BLANKS else cell)
        try:
            players, places = _ranked(row, table, line)
            if row["draw"] and marks_draw(row["draw"][0], _draw_heading(table)):
                places = [1] * len(players)
            if not places:
                events.undecided.append(line)
                continue
            day = events.day(cells[1], line)
            game = RankedGame(events.named(cells[0]), day, read_round(cells[2]), line)
            _seat(game, players)
        except Refusal as fault:
            table.add_error(fault.cause, line)
            continue
        pairs += comb(len(players), 2)
        check_game_size(len(players), line)
        events.check_limits(pairs)
        add_pairs(game, places, as_placings=many)
    if "score" in table.columns:
        note_who_wins(table)
    return events.finish()


def _draw_heading(table: HeadedGrid) -> str:
    return table.header.cells[table.columns["draw"]]


def _seats(table: HeadedGrid) -> int:
    roles = ("player",) if "player" in table.columns else ("finisher", "winner", "loser")
    return sum(len(table.repeats(role)) for role in roles)


def _ranked(row: Row, table: HeadedGrid, line: int) -> tuple[list[str], list[int]]:
    """Return the players and their places. A game without a result has no places."""
    winners, losers = list(filter(None, row["winner"])), list(filter(None, row["loser"]))
    if row["finisher"]:
        players = list(filter(None, row["finisher"]))
        return players, list(range(1, len(players) + 1))
    if not row["player"]:
        places = places_by([0] * len(winners) + [1] * len(losers))
        return winners + losers, places if winners else []
    seats = [seat for seat, player in enumerate(row["player"]) if player]
    players = [row["player"][seat] for seat in seats]
    scores = [row["score"][seat] for seat in seats if row["score"]]
    if not (winners or losers or any(scores)):
        return players, []
    by_score = places_by_score(scores, table.layout.wins) if any(scores) else [1] * len(players)
    won = {at for cell in winners for at in _named_in(cell, players)}
    lost = {at for cell in losers for at in _named_in(cell, players)}
    if any(by_score[at] > 1 for at in won):
        table.warn(say("The winner of this game does not have the best score."), line)
    return players, places_by([(at not in won, at in lost, by) for at, by in enumerate(by_score)])


def _named_in(cell: str, players: list[str]) -> list[int]:
    """Return the indexes of the players whom a cell names: one, several, or all for a tie."""
    keys = list(map(_key, players))
    for names in ([cell], _AND.split(cell), _AND_OR_COMMA.split(cell)):
        if all(_key(name) in keys for name in names):
            return [keys.index(_key(name)) for name in names]
    if name_key(cell) in TIES:
        return list(range(len(players)))
    raise Refusal(say("“{name}” is not one of this game's players.", name=cell[:40]))


def _key(player: str) -> str:
    return numeric_id(player.strip()) or name_key(player) or player.strip()


def _seat(game: RankedGame, players: list[str]) -> None:
    if len(players) < 2:
        raise Refusal(say("A game needs two players at least."))
    if len(set(map(_key, players))) < len(players):
        raise Refusal(say("This game has the same player twice. Give ids to namesakes."))
    game.cells = {game.rows.entrant(player, "", "", game.line): "" for player in players}
