"""A line is one player's side of a game: line 2g is White's in game g, and 2g + 1 is Black's.

So `line >> 1` is the line's game, and `line ^ 1` is the opponent's line.
"""

import numpy as np
from numpy.typing import DTypeLike

from ratings.engine.arithmetic import Groups, Numbers, group_by
from ratings.engine.codes import Note
from ratings.engine.columns import GUEST, NO_RATING, UNRATED_THEN, Flags, Games, Ints
from ratings.words import N_

UNPLAYED = Note("unplayed", N_("Not counted: the game was not played."))
UNRATED_OPPONENT = Note("unrated_opponent", N_("Not counted: the opponent had no rating."))


def pair(white: Numbers, black: Numbers, dtype: DTypeLike | None = None) -> Numbers:
    """Interleave White's and Black's values for each game into one value for each line."""
    lines = np.empty(2 * len(white), dtype or white.dtype)
    lines[0::2] = white
    lines[1::2] = black
    return lines


def across(column: Numbers) -> Numbers:
    """Return, for each line, the value of the opponent's line."""
    return pair(column[1::2], column[0::2])


class Lines:
    """The lines of a period, as columns. At first every played game counts."""

    def __init__(self, ratings: Ints, games: Games) -> None:
        self.games = games
        self.guest = len(ratings)
        """An extra player row that all guests share, so that sums by player need no filter."""
        self.player = pair(games.white, games.black, np.intp)
        self.counted: Flags = self.player != GUEST
        self.player[~self.counted] = self.guest
        self.score = pair(games.score, 2 - games.score - games.withheld)
        self.own_rating = self.of_player(ratings)
        brought = pair(games.white_rating, games.black_rating)
        np.copyto(self.own_rating, brought, where=brought > NO_RATING)
        self.opponent_rating = across(self.own_rating)
        self.opponent_rating[np.flatnonzero(brought == UNRATED_THEN) ^ 1] = NO_RATING
        self.notes: list[Note | None] = [None]
        self.note = np.zeros(len(self.player), np.uint8)
        self.figures: dict[str, Numbers] = {}
        self.decimals: dict[str, int] = {}
        self.has_figures = np.zeros(len(self.player), np.bool_)
        self.leave_out(self.of_game(~games.played), UNPLAYED)

    def of_player(self, column: Numbers) -> Numbers:
        """Look up each line's player in a column with one value for each player. Guests get 0."""
        return np.append(column, column.dtype.type(0)).take(self.player)

    def of_game(self, column: Numbers) -> Numbers:
        return pair(column, column)

    def total(self, values: Numbers, rows: Numbers | slice = slice(None)) -> Numbers:
        """Sum the values by player. There is one value for each line in `rows`."""
        totals = np.bincount(self.player[rows], values, minlength=self.guest + 1)[:-1]
        return totals if values.dtype.kind == "f" else totals.astype(np.int64)

    def count(self, rows: Numbers | slice = slice(None)) -> Numbers:
        """Count the given lines by player."""
        return np.bincount(self.player[rows], minlength=self.guest + 1)[:-1]

    def counted_games(self) -> Numbers:
        return self.count() - self.count(np.flatnonzero(~self.counted))

    def one_per_game(self) -> Flags:
        """Flag the counted lines, but only one of a player's pairs in a game of many players."""
        games, flags = self.games, self.counted.copy()
        rows = np.flatnonzero(flags & self.of_game(games.table > 0))
        tables = games.event.astype(np.int64) * (games.table.max(initial=0) + 1) + games.table
        seats = group_by(tables[rows >> 1] * (self.guest + 1) + self.player[rows], rows)
        flags[rows] = False
        flags[seats.first_rows] = True
        return flags

    def counted_of(self, players: Flags) -> Numbers:
        """Return the numbers of these players' counted lines."""
        return np.flatnonzero(self.of_player(players) & self.counted)

    def by_player(self, rows: Numbers) -> Groups:
        return group_by(self.player[rows], rows)

    def by_player_and_event(self, rows: Numbers) -> Groups:
        events = self.games.event.max(initial=0) + 1
        return group_by(self.player[rows] * events + self.games.event[rows >> 1], rows)

    def leave_out(self, where: Flags, why: Note) -> Numbers:
        """Stop these lines from counting, and return those that counted until now."""
        rows = np.flatnonzero(where & self.counted)
        self.counted[rows] = False
        self.remark(rows, why)
        return rows

    def leave_out_unrated_opponents(self) -> None:
        self.leave_out(self.opponent_rating == NO_RATING, UNRATED_OPPONENT)

    def remark(self, rows: Numbers, note: Note) -> None:
        if not len(rows):
            return
        if note not in self.notes:
            self.notes.append(note)
        self.note[rows] = self.notes.index(note)

    def show(self, where: Flags, decimals: dict[str, int], **figures: Numbers) -> None:
        """Put any of `difference`, `expected`, `k`, `change` and `opponent_deviation` on lines.

        Each is an integer for every line. With `decimals={"change": 2}`, 125 shows as 1.25.
        """
        self.has_figures = where
        self.decimals = decimals
        self.figures = figures
