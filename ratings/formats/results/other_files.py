"""Recognise files that people send by mistake, and say what to send instead."""

import re

from ratings.formats.members.columns import has_names
from ratings.formats.parsing.grid import Grid
from ratings.formats.parsing.header_row import content_of
from ratings.formats.parsing.headings import GAMES, KNOWN, PLACINGS, PLAYERS, heading_key
from ratings.formats.parsing.table import locate_columns
from ratings.formats.results.crosstables.headers import has_round_headings
from ratings.words import Message, Refusal, say

_DOCUMENTS = (b"%PDF", b"{\\rtf", b"\x89PNG", b"\xff\xd8\xff", b"GIF8")
_ACCESS = (b"Standard Jet DB", b"Standard ACE DB")
_PACKED = (b"\x1f\x8b", b"Rar!", b"7z\xbc\xaf", b"BZh9", b"\xfd7zXZ")
_DBASE = re.compile(rb"[\x03\x83].[\x01-\x0c][\x01-\x1f].{28}\w+\x00", re.DOTALL)
_WEB_PAGE = re.compile(r"<!doctype html|<html|<table|<body|multipart/related", re.IGNORECASE)
_FIDE_LIST = re.compile(r"<playerslist|^ID Number +Name", re.IGNORECASE | re.MULTILINE)

PLAYER_LIST = say(
    "This is a list of players or a ranking, with no games in it. Send the pairing program's TRF "
    "export, or a crosstable with every round. A member list is for staff to import."
)


def refuse_known_binary(data: bytes) -> None:
    if data.startswith(b"\x93\xff\x89\x44"):
        raise Refusal(
            say(
                "This is Swiss-Manager's own file, which only that program can read. "
                "In Swiss-Manager, choose Other > FIDE Data Export TRF16, and send that file."
            )
        )
    if data.startswith(_ACCESS, 4):
        raise Refusal(
            say(
                "This is an Access database, such as Papi's own file, which cannot be read here. "
                "Export the tournament from that program as a TRF (for FIDE), and send that file."
            )
        )
    if data.startswith(_DOCUMENTS):
        raise Refusal(
            say(
                "This is a document or a picture, from which results cannot be read. "
                "Send the pairing program's TRF export, or the results as a spreadsheet."
            )
        )
    if data.startswith(_PACKED):
        raise Refusal(say("This file is packed. Unpack it, and send the file that is inside."))
    if data.startswith(b"SQLite format 3") or _DBASE.match(data):
        raise Refusal(PLAYER_LIST)


def why_unreadable(text: str, grids: list[Grid]) -> Message:
    start = text[:4000]
    if _WEB_PAGE.search(start):
        return say(
            "This is a saved web page. Send the pairing program's TRF export, "
            "or the site's Excel download of the full crosstable."
        )
    if _FIDE_LIST.search(start):
        return PLAYER_LIST
    for row in (row for grid in grids for row in grid.top):
        if has_round_headings(row):
            return say(
                "This table has names and rounds, but no cell that gives an opponent and a result, "
                "such as 12w1. Send the pairing program's TRF export, or its full crosstable."
            )
        cause = _why_no_results_below([heading_key(cell) for cell in row.cells[:99]])
        if cause and not (cause is PLAYER_LIST and any(map(_has_days_of_play, grids))):
            return cause
    if not text.strip() and not any(grid.top for grid in grids):
        return say("This file is empty. Export or save it again.")
    return say(
        "No results were found in this file. Send a TRF, PGN or PDN file, the JSON of SWAR or "
        "PairTwo, a crosstable, or a table with the columns date, white, black and result."
    )


def _has_days_of_play(grid: Grid) -> bool:
    """Tell whether a sheet's rows start with a date, as those of games do and of players do not."""
    return 2 * sum(content_of(row.cells[0]) == "date" for row in grid.top) >= max(len(grid.top), 1)


def _why_no_results_below(keys: list[str]) -> Message | None:
    if len(missing := {"white", "black", "result"} - locate_columns(keys, GAMES).keys()) == 1:
        return say("This games table has no column headed “{column}”.", column=missing.pop())
    if len(locate_columns(keys, PLACINGS).keys() & {"date", "game", "place"}) >= 2:
        return say("A placings table needs the columns date, game, player and place.")
    named = has_names(locate_columns(keys, PLAYERS).keys())
    return PLAYER_LIST if named and len(KNOWN.intersection(keys)) > 1 else None
