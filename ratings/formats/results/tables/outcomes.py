"""The results of a games table: in one column, in two, as the winner, or in words of its own."""

import re
from collections.abc import Iterator
from dataclasses import replace
from functools import lru_cache

from ratings.formats.parsing.cells import BLANKS, numeric_id
from ratings.formats.parsing.headings import GAMES, heading_key
from ratings.formats.parsing.scores import (
    Notation,
    Score,
    is_result,
    notation_of,
    plain_result,
    read_score,
)
from ratings.formats.parsing.table import HeadedGrid
from ratings.formats.results.tables.ranking import places_by_score
from ratings.names.folding import fold, name_key
from ratings.words import Message, Refusal, say

BYES = {"bye", "(bye)", "vrij", "exempt", "spielfrei", "freilos"}
FIRST_NAMES = ("white_first_name", "black_first_name")
MOST_UNKNOWN = 30
_TWO_SCORES = re.compile(r"(-?[0-9][0-9.,]*½?|½)-(-?[0-9][0-9.,]*½?|½)")


def game_rows(table: HeadedGrid) -> Iterator[tuple[int, tuple[str, ...]]]:
    white = "home" if "home" in table.columns else "white"
    black = "away" if "away" in table.columns else "black"
    columns = (
        *("tournament", "date", "round", "result"),
        *(white, "white_id", "white_fide_id", "white_rating"),
        *(black, "black_id", "black_fide_id", "black_rating"),
        *("white_score", "black_score", "winner"),
    )
    if table.columns.keys().isdisjoint(FIRST_NAMES):
        return table.rows(*columns)
    return ((line, _with_first_names(*cells)) for line, cells in table.rows(*FIRST_NAMES, *columns))


def _with_first_names(white: str, black: str, *others: str) -> tuple[str, ...]:
    cells = list(others)
    for at, first_name in ((4, white), (8, black)):
        if first_name.lower() in BLANKS or numeric_id(cells[at]):
            continue
        name, first = fold(cells[at]), fold(first_name)
        is_whole = name != first and f" {first} " in f" {name} "
        if not is_whole:
            cells[at] = f"{cells[at]}, {first_name}" if cells[at] else first_name
    return tuple(cells)


class Outcomes:
    """Reads the result of each of `game_rows`."""

    def __init__(self, table: HeadedGrid) -> None:
        self._in_one = "result" in table.columns
        self._in_two = table.columns.keys() >= {"white_score", "black_score"}
        self._wins = table.layout.wins
        self._meanings = {plain_result(word): to for word, to in table.layout.results.items()}
        self._by_points = self._wins == "lowest" or (bool(self._wins) and self._has_points(table))
        # Beside a 2-1 in sets, a 2-0 is no sign of draughts.
        self._in_sets = any(two_scores(word) and not is_result(word) for word in self._meanings)
        self.read = lru_cache(maxsize=1024)(self._read)

    def written(self, cells: tuple[str, ...]) -> str:
        if self._in_one:
            return cells[3]
        if self._in_two:
            return f"{cells[12]}-{cells[13]}"
        return _result_for_winner(cells[14], cells[4:6], cells[8:10])

    def _has_points(self, table: HeadedGrid) -> bool:
        """Tell whether the sides score points, as in 412-388. Then 0-0 is a draw like any other."""
        texts = (self.written(cells) for _, cells in game_rows(replace(table, findings=[])))
        return any(two_scores(text) and not is_result(text) for text in texts)

    def _read(self, text: str) -> tuple[Score | None, Notation | None]:
        """Return the score, and its notation unless the user gave the meaning."""
        plain = plain_result(text)
        if plain in self._meanings:
            return read_score(self._meanings[plain]), None
        if "2" in self._meanings and plain in ("0", "1"):
            raise Refusal(_beside_two(text))
        if self._by_points and (scores := two_scores(text)):
            white, black = places_by_score(scores, self._wins)
            return Score(1 + black - white, 1 + white - black), None
        return read_score(text), None if self._in_sets else notation_of(text)


def two_scores(text: str) -> tuple[str, ...]:
    """Return the two sides of a result such as 412-388, or nothing."""
    found = _TWO_SCORES.fullmatch(plain_result(text))
    return found.groups() if found else ()


def _result_for_winner(winner: str, white: tuple[str, ...], black: tuple[str, ...]) -> str:
    key = name_key(winner)
    sides = [key and key in map(name_key, side) for side in (white, black)]
    if not any(sides):
        sides = [heading_key(winner) in GAMES[colour] for colour in ("white", "black")]
    if sides[0] != sides[1]:
        return "1-0" if sides[0] else "0-1"
    # A bare 1 or 0 could be a side, an id or a score, so its meaning is asked.
    return f"#{winner}" if plain_result(winner) in ("0", "1") else winner


def unknown_results(table: HeadedGrid) -> dict[str, tuple[int, int]]:
    """Return each result that only the user can explain, with its first line and its count.

    Beside a “2”, a “1” can be a win or a draw, and a “0” a loss or a draw.
    """
    table = replace(table, findings=[], layout=replace(table.layout, results={}))
    outcomes = Outcomes(table)
    seen: dict[str, tuple[str, int, int]] = {}
    try:
        for line, cells in game_rows(table):
            text = outcomes.written(cells)
            plain = plain_result(text)
            if plain in seen:
                seen[plain] = (*seen[plain][:2], seen[plain][2] + 1)
            elif len(seen) < MOST_UNKNOWN and (plain in ("0", "1") or _is_unknown(text, outcomes)):
                seen[plain] = (text[:80], line, 1)
    except Refusal:
        pass  # The reader names such a fault.
    left_out = () if "2" in seen else ("0", "1")
    return {text: (line, n) for plain, (text, line, n) in seen.items() if plain not in left_out}


def _is_unknown(text: str, outcomes: Outcomes) -> bool:
    try:
        outcomes.read(text)
    except Refusal:
        return text.lower() not in BYES
    return False


def why_unknown(text: str) -> Message:
    try:
        read_score(text)
    except Refusal as refusal:
        return refusal.cause
    return _beside_two(text)


def _beside_two(text: str) -> Message:
    return say("This table has the result “2”, so say what “{text}” means too.", text=text[:40])
