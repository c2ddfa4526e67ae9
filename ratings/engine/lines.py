"""Each game from both sides: line 2g is White's view of game g, and line 2g + 1 is Black's."""

import numpy as np
from numpy.typing import DTypeLike

from ratings.engine.arithmetic import Groups, Numbers, group_by
from ratings.engine.codes import Note
from ratings.engine.columns import GUEST, NO_RATING, UNRATED_THEN, Flags, Games, Ints
from ratings.words import N_

UNPLAYED = Note("unplayed", N_("Not counted: the game was not played."))
UNRATED_OPPONENT = Note("unrated_opponent", N_("Not counted: the opponent had no rating."))


def pair(white: Numbers, black: Numbers, dtype: DTypeLike | None = None) -> Numbers:
    """Two columns of games as one column of lines."""
    lines = np.empty(2 * len(white), dtype or white.dtype)
    lines[0::2] = white
    lines[1::2] = black
    return lines


def across(column: Numbers) -> Numbers:
    """What each line's opponent has in that column."""
    return pair(column[1::2], column[0::2])


class Lines:
    """The game-by-game working. At first every played game counts, at the given ratings."""

    def __init__(self, ratings: Ints, games: Games) -> None:
        self.games = games
        self.guest = len(ratings)
        """All guests share this spare row, so that sums by player need no filter."""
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

    def of_player(self, column: Numbers, guests: int = 0) -> Numbers:
        """A column of players as a column of lines."""
        return np.append(column, column.dtype.type(guests)).take(self.player)

    def of_game(self, column: Numbers) -> Numbers:
        return pair(column, column)

    def total(self, values: Numbers, rows: Numbers | slice = slice(None)) -> Numbers:
        """Each player's sum of the values, which are those of the given lines."""
        totals = np.bincount(self.player[rows], values, minlength=self.guest + 1)[:-1]
        return totals if values.dtype.kind == "f" else totals.astype(np.int64)

    def count(self, rows: Numbers | slice = slice(None)) -> Numbers:
        """How many of the given lines each player has."""
        return np.bincount(self.player[rows], minlength=self.guest + 1)[:-1]

    def counted_games(self) -> Numbers:
        return self.count() - self.count(np.flatnonzero(~self.counted))

    def counted_of(self, players: Flags) -> Numbers:
        """The lines that count for these players."""
        return np.flatnonzero(self.of_player(players) & self.counted)

    def by_player(self, rows: Numbers) -> Groups:
        return group_by(self.player[rows], rows)

    def by_player_and_event(self, rows: Numbers) -> Groups:
        events = self.games.event.max(initial=0) + 1
        return group_by(self.player[rows] * events + self.games.event[rows >> 1], rows)

    def leave_out(self, where: Flags, why: Note) -> Numbers:
        """These lines do not count. Returns those that had no earlier reason."""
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
        """Put any of `difference`, `expected`, `k` and `change` on these lines of the sheets.

        Each is a whole number for every line, and `decimals` says where its point goes.
        """
        self.has_figures = where
        self.decimals = decimals
        self.figures = figures
