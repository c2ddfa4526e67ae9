"""The first rows of a table, as its own reader reads them."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from datetime import date
from itertools import groupby
from typing import NamedTuple

from ratings.formats.adjustments_table import read_adjustments_table
from ratings.formats.clubs_table import read_clubs_table
from ratings.formats.columns.doubts import open_table
from ratings.formats.columns.kinds import PURPOSES, ROLE_LABELS
from ratings.formats.columns.survey import DATE_ROLES
from ratings.formats.event import Event, Pairing
from ratings.formats.findings import Finding, Grade
from ratings.formats.limits import NO_LIMITS
from ratings.formats.members.table import read_players_table
from ratings.formats.parsing.grid import TOP_ROWS, Grid
from ratings.formats.parsing.table import HeadedGrid
from ratings.formats.parsing.table_layout import TableLayout
from ratings.formats.results.cleaning import plain_message
from ratings.formats.results.tables.reading import READERS
from ratings.words import N_, Message, Refusal, say

ROWS_SHOWN = 5
POINTS = ("0", "½", "1")
MEMBER_FIELDS = {"id": "member_id", "points": "half_points"}

Value = str | date | Message
Row = tuple[int, list[Value]]
"""A line, and its values."""


class FirstRows(NamedTuple):
    headings: list[str]
    """To be translated."""
    rows: list[Row]
    problems: list[Message]


def rows_as_read(grids: Sequence[Grid], layout: TableLayout) -> FirstRows:
    if not grids:
        return FirstRows([], [], [say("This file holds no table.")])
    purpose = next((name for name, kinds in PURPOSES.items() if layout.kind in kinds), "results")
    grid, _, table, doubt = open_table(grids, grids, purpose, layout)
    if table is None:
        return FirstRows([], [], [doubt.message] if doubt else [])
    try:
        # The whole column settles the order of day and month, not the first rows.
        order = layout.date_order or table.dates(*DATE_ROLES).likely_order()
        start = replace(
            table, grid=grid.beginning(), layout=replace(table.layout, date_order=order)
        )
        headings, rows, findings = (
            _results(start) if purpose == "results" else _people(start, purpose)
        )
    except Refusal as refusal:
        return FirstRows([], [], [plain_message(refusal.message)])
    rows.sort(key=lambda row: row[0])
    if len(grid.top) == TOP_ROWS and len(rows) > 1 and "player" in table.columns:
        rows.pop()  # The last game may be cut off.
    has_more = rows and (len(rows) > ROWS_SHOWN or len(grid.top) == TOP_ROWS)
    last = rows[:ROWS_SHOWN][-1][0] if has_more else None
    errors = {
        str(each): plain_message(each.message)
        for each in findings
        if each.grade is Grade.ERROR and (last is None or (each.line or 0) <= last)
    }
    return FirstRows(headings, rows[:ROWS_SHOWN], list(errors.values())[:ROWS_SHOWN])


def _results(table: HeadedGrid) -> tuple[list[str], list[Row], list[Finding]]:
    events = READERS[table.layout.kind](table.grid, "", NO_LIMITS, table.layout) or []
    findings = events[0].findings if events else []
    if any(event.has_placings for event in events):
        rows = [row for event in events for row in _placings(event)]
        return [ROLE_LABELS["date"], N_("Places")], rows, findings
    games = [(event, game) for event in events for game in event.pairings]
    sides = ("white", "black") if all(game.colours_known for _, game in games) else ("home", "away")
    headings = [ROLE_LABELS[role] for role in ("date", *sides, "result")]
    return headings, [_game(event, game) for event, game in games], findings


def _game(event: Event, game: Pairing) -> Row:
    score = f"{POINTS[game.white_score]}-{POINTS[game.black_score]}"
    result = score if game.played else say("{score}, by forfeit", score=score)
    white, black = event.entrants[game.white].label, event.entrants[game.black].label
    return game.line or 0, [game.day or "", white, black, result]


def _placings(event: Event) -> Iterator[Row]:
    for _, grouped in groupby(event.pairings, lambda pair: pair.table):
        pairs = list(grouped)
        places = {pair.white: pair.white_place for pair in pairs}
        places |= {pair.black: pair.black_place for pair in pairs}
        ranked = sorted(places, key=places.__getitem__)
        text = " · ".join(f"{places[each]}. {event.entrants[each].label}" for each in ranked)
        yield pairs[0].line or 0, [pairs[0].day or "", text]


def _people(table: HeadedGrid, purpose: str) -> tuple[list[str], list[Row], list[Finding]]:
    found: Sequence[object]
    if purpose == "clubs":
        clubs, findings = read_clubs_table([table.grid], table.layout)
        headings = [ROLE_LABELS[role] for role in ("number", "name", "town", "region")]
        return headings, [(club.line, list(club[:4])) for club in clubs], findings
    if purpose == "members":
        found, findings = read_players_table([table.grid], table.layout, ids_optional=True)
    else:
        found, findings = read_adjustments_table([table.grid], table.layout)
    names = {"last_name": "name", "first_name": "name", "name_prefix": "name"}
    in_order = sorted(table.columns, key=table.columns.__getitem__)
    roles = list(dict.fromkeys(names.get(role, role) for role in in_order))
    rows = [(getattr(each, "line"), [_value(each, role) for role in roles]) for each in found]  # noqa: B009
    return [ROLE_LABELS[role] for role in roles], rows, findings


def _value(row: object, role: str) -> Value:
    value = getattr(row, MEMBER_FIELDS.get(role, role))
    if role == "points" and value:
        return f"{value // 2 or ''}{'½' * (value % 2)}"
    if role == "moment":
        return say("before the games") if value == "before" else say("after the games")
    return value if isinstance(value, date) else "" if value is None else str(value)
