"""Guess the kind of a table and the roles of its columns. The user confirms every guess."""

import re
from collections.abc import Callable, Sequence

from ratings.formats.columns.kinds import KINDS, Kind
from ratings.formats.columns.signatures import shape_of
from ratings.formats.parsing.grid import GridRow
from ratings.formats.parsing.header_row import RESULT_WORDS, column_of
from ratings.formats.parsing.headings import PLAYER_WORDS, SCORE_WORDS, heading_key, heading_words
from ratings.formats.parsing.scores import is_result
from ratings.formats.parsing.table import locate_columns
from ratings.formats.results.tables.draws import draw_column
from ratings.formats.results.tables.habits import names_opponents


class Guesser:
    """Gives roles to the columns of the first rows: by their headings, then by their content."""

    def __init__(self, headings: Sequence[str], body: Sequence[GridRow]) -> None:
        self._headings = headings
        self._body = body
        self._cells = [column_of(body, at) for at in range(len(headings))]
        self._roles = [""] * len(headings)

    def kind(self, kinds: Sequence[Kind]) -> Kind:
        located = {role for name in ("games", "placings", "scores") for role in self._located(name)}
        names = self._free(_holds_names)
        seats = self._numbered(PLAYER_WORDS)
        with_points = len(seats) == len(self._numbered(SCORE_WORDS)) == 2
        if len(seats) > 2 or with_points or "loser" in self._located("winners"):
            name = "winners"
        elif located & {"white", "black"} or len(seats) == 2:
            name = "games"
        elif "place" in located or ("player" in located and "score" in located and len(names) < 3):
            name = "placings" if "place" in located else "scores"
        elif "player" in located and len(names) < 3 and self._has_points(located):
            name = "scores"
        elif len(names) > 2 and self._winner_among(names) is not None:
            name = "winners"
        else:
            name = "placings" if len(names) == 1 and not self._free(_holds_scores) else "games"
        return KINDS[name] if KINDS[name] in kinds else kinds[0]

    def roles(self, kind: Kind, given: Sequence[str]) -> list[str]:
        self._roles = list(given)
        for role, at in self._located(kind.name).items():
            self._give(role, [at])
        if "date" in kind.roles:
            self._give("date", self._free(lambda cells: shape_of(cells) == "date"))
        if kind.name == "games":
            self._games(kind)
        elif kind.name == "winners":
            self._winners()
        elif kind.name in ("members", "adjustments"):
            self._members(kind)
        elif kind.name == "clubs":
            self._give("number", self._free(_holds_short))
            self._give("name", self._free(_holds_names))
        else:
            self._by_player(kind)
        return self._roles

    def _has_points(self, located: set[str]) -> bool:
        """Tell whether there are figures, but neither results nor opponents."""
        of_two = "result" in located or names_opponents(self._headings)
        return bool(self._free(_holds_short)) and not (of_two or self._free(_holds_results))

    def _games(self, kind: Kind) -> None:
        if "result" in kind.missing(set(self._roles)):
            self._give("result", self._free(_holds_scores) or self._free(_holds_results)[::-1])
        short = self._free(_holds_short)
        # Of several columns of numbers, the ids are those with the most different values.
        ids = sorted(sorted(short, key=lambda at: -len(set(self._cells[at])))[:2])
        # “Player” and “Opponent” do not say who had White.
        roles = ("home", "away") if names_opponents(self._headings) else ("white", "black")
        for side, role in zip(("white", "black"), roles, strict=True):
            if side in kind.missing(set(self._roles)):
                self._give(
                    role, self._free(_holds_names) or [at for at in ids if not self._roles[at]]
                )
        if "result" in kind.missing(set(self._roles)):
            self._give("result", self._free(bool))

    def _by_player(self, kind: Kind) -> None:
        self._give("player", self._free(_holds_names))
        self._give(kind.needs[-1][0], self._free(_holds_short)[::-1])
        self._give("game", self._free(bool))

    def _winners(self) -> None:
        if "loser" in self._roles and (at := draw_column(self._headings)) is not None:
            self._give("draw", [at])
        if {"player", "finisher", "loser"} & set(self._roles):
            return
        seats = self._numbered(PLAYER_WORDS) or self._free(_holds_names)
        if "winner" not in self._roles and (winner := self._winner_among(seats)) is not None:
            self._give("winner", [winner])
        scores = self._numbered(SCORE_WORDS)
        for at in seats:
            self._roles[at] = self._roles[at] or "player"
        for at in scores if len(scores) == self._roles.count("player") else ():
            self._roles[at] = self._roles[at] or "score"
        if not scores:
            self._give("winner", self._free(_holds_names))

    def _members(self, kind: Kind) -> None:
        texts = self._free(_holds_names)
        texts.sort(key=lambda at: -sum(" " in cell for cell in self._cells[at]))
        if "last_name" not in self._roles:
            self._give("name" if kind.name == "members" else "reason", texts)
        self._give("id", self._free(_holds_ids))
        if not any(self._headings) and len(ratings := self._free(_holds_ratings)) == 1:
            self._give("rating", ratings)

    def _located(self, kind: str) -> dict[str, int]:
        return locate_columns(list(map(heading_key, self._headings)), KINDS[kind].headings)

    def _numbered(self, words: frozenset[str]) -> list[int]:
        """Return the columns that are headed like “Player 2” or “Player B”."""
        scores = set() if words is SCORE_WORDS else SCORE_WORDS
        return [
            at
            for at, found in enumerate(map(heading_words, self._headings))
            if found & words and not found & scores and any(len(word) == 1 for word in found)
        ]

    def _winner_among(self, places: Sequence[int]) -> int | None:
        """Return the column whose name always stands in another column of its row as well."""
        for at in reversed(places):
            rows = [row.cells for row in self._body if at < len(row.cells) and row.cells[at]]
            if rows and all(cells.count(cells[at]) > 1 for cells in rows):
                return at
        return None

    def _free(self, fits: Callable[[list[str]], bool]) -> list[int]:
        return [
            at
            for at, cells in enumerate(self._cells)
            if not self._roles[at] and cells and fits(cells)
        ]

    def _give(self, role: str, places: Sequence[int]) -> None:
        if role not in self._roles and places and not self._roles[places[0]]:
            self._roles[places[0]] = role


def _holds_results(cells: list[str]) -> bool:
    fitting = sum(is_result(cell) or bool(RESULT_WORDS.fullmatch(cell)) for cell in cells)
    return 2 * fitting > len(cells)


def _holds_scores(cells: list[str]) -> bool:
    """Tell whether the cells are results that cannot be rounds, places or ids."""
    return _holds_results(cells) and not all(cell.isdigit() and cell != "0" for cell in cells)


def _holds_names(cells: list[str]) -> bool:
    return (
        any(map(str.isalpha, cells[0])) and shape_of(cells) != "date" and not _holds_results(cells)
    )


def _holds_short(cells: list[str]) -> bool:
    return shape_of(cells) == "short"


def _holds_ids(cells: list[str]) -> bool:
    unique = len(set(cells)) == len(cells) and shape_of(cells) != "date"
    return unique and not any(" " in cell or "@" in cell for cell in cells)


def _holds_ratings(cells: list[str]) -> bool:
    return all(re.fullmatch("0|[0-3]?[0-9]{3}", cell) for cell in cells)
