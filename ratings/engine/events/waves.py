"""Splits a period into waves. Events that share no member are rated together, in one wave.

A seat is one person in one event. Each member meets their events in the order of `Games.turn`.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise

import numpy as np
from numpy.typing import ArrayLike

from ratings.engine.arithmetic import Groups, Numbers, group_by
from ratings.engine.codes import StepKind
from ratings.engine.columns import HIGHEST_COMPUTED_RATING, NO_RATING, Flags
from ratings.engine.lines import UNRATED_OPPONENT, Lines, across, pair
from ratings.engine.working import Steps


@dataclass(frozen=True)
class Wave:
    """The seats of some events, and the lines of their played games, seat by seat."""

    player: Numbers
    """By seat: the row in the standings, or `Lines.guest`."""
    is_member: Flags
    reported: Numbers
    """By seat: a guest's rating in the report. Members have `NO_RATING`."""
    event: Numbers
    """By seat: the event, numbered from 0 within the wave."""
    games: Numbers
    """By seat: how many lines it has."""
    rows: Numbers
    """By line: its number in `Lines`."""
    opponent: Numbers
    """By line: the opponent's seat."""
    score: Numbers
    """By line: half points."""

    @cached_property
    def starts(self) -> Numbers:
        return np.cumsum(self.games) - self.games

    @cached_property
    def first_line(self) -> Numbers:
        return self.rows[self.starts]

    @cached_property
    def half_points(self) -> Numbers:
        return self.total(self.score)

    def total(self, by_line: Numbers) -> Numbers:
        """Sum whole numbers by seat, which is exact in any order."""
        return np.add.reduceat(by_line, self.starts, dtype=np.int64)

    def repeat(self, by_seat: Numbers) -> Numbers:
        return by_seat.repeat(self.games)

    def any_in_event(self, by_seat: Flags) -> Flags:
        """Flag all seats of the events in which a seat is flagged."""
        found = np.zeros(self.event[-1] + 1, np.bool_)
        found[self.event[by_seat]] = True
        return found[self.event]

    def part(self, seats: Flags) -> "Wave":
        """Keep these seats and their lines. Opponents keep their numbers in the whole wave."""
        by_seat = (self.player, self.is_member, self.reported, self.event, self.games)
        by_line, kept = (self.rows, self.opponent, self.score), self.repeat(seats)
        return Wave(*(each[seats] for each in by_seat), *(each[kept] for each in by_line))

    def tell(self, steps: Steps, kind: StepKind, seats: Flags, **figures: ArrayLike) -> None:
        """Add a step, linked to its event, for the members in these seats."""
        if len(only := np.flatnonzero(seats & self.is_member)):
            line = self.first_line
            steps.add(kind, self.player, only=only, line=line, adjustment=None, **figures)


def waves_of(lines: Lines) -> Iterator[Wave]:
    """Yield the waves in order. Games against a nameless guest with no rating are left out."""
    seats = _seats(lines)
    if not len(seats.rows):
        return
    player = lines.player[seats.first_rows]
    event = np.cumsum(np.diff(lines.games.event[seats.first_rows >> 1], prepend=-1) != 0)
    by_wave = group_by(_wave_numbers(player, event, lines.guest))
    order = by_wave.rows
    player, games, rows = player[order], seats.sizes[order], seats.rows_of(order)
    event = np.cumsum(np.diff(event[order], prepend=-1) != 0)
    is_member = player != lines.guest
    reported = lines.own_rating[seats.first_rows[order]] * ~is_member
    seat_of_line = np.empty(len(lines.player), np.intp)
    seat_of_line[rows] = np.arange(len(order)).repeat(games)
    opponent, score = seat_of_line[rows ^ 1], lines.score[rows].astype(np.int64)

    bounds = np.append(by_wave.starts, len(order))
    line_bounds = np.append(0, np.cumsum(games))[bounds]
    for (first, last), (start, end) in zip(
        pairwise(bounds.tolist()), pairwise(line_bounds.tolist()), strict=True
    ):
        here, theirs = slice(first, last), slice(start, end)
        yield Wave(
            player=player[here],
            is_member=is_member[here],
            reported=reported[here].astype(np.int64),
            event=event[here] - event[first],
            games=games[here],
            rows=rows[theirs],
            opponent=opponent[theirs] - first,
            score=score[theirs],
        )


def _seats(lines: Lines) -> Groups:
    """Group the lines by event and person. A guest has a seat for each rating that they bring."""
    games, is_guest = lines.games, lines.player == lines.guest
    number = pair(games.white_guest, games.black_guest, np.int64)
    unknown = is_guest & (number == 0) & (lines.own_rating == NO_RATING)
    lines.leave_out(across(unknown), UNRATED_OPPONENT)
    rows = np.flatnonzero(lines.of_game(games.played) & ~unknown & ~across(unknown))

    guests, person = np.flatnonzero(is_guest), lines.player.copy()
    known = number[guests] * (HIGHEST_COMPUTED_RATING + 1) + lines.own_rating[guests]
    _, places = np.unique(np.where(number[guests] > 0, known, -1 - guests), return_inverse=True)
    person[guests] += places
    width = np.int64(lines.guest + len(guests))
    turn = games.turn if games.turn.all() else games.event
    return group_by((lines.of_game(turn) * width + person)[rows], rows)


def _wave_numbers(player: Numbers, event: Numbers, guest: int) -> Numbers:
    """Give each seat the first wave after those of the earlier events of its event's members."""
    reached, waves = np.zeros(guest + 1, np.int64), np.empty_like(player)
    bounds = np.flatnonzero(np.diff(event, prepend=-1, append=-1))
    for first, last in pairwise(bounds.tolist()):
        field = player[first:last]
        reached[field] = waves[first:last] = reached[field].max() + 1
        reached[guest] = 0
    return waves
