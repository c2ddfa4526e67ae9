"""What `uschess` carries for each player, from event to event and from list to list.

The state `uschess floor=1500 earned=50 only=wins` holds the floor that the peak has earned, the
points earned on top of the lowest floor, and that every game so far was a win.
"""

import re
from dataclasses import dataclass

import numpy as np

from ratings.engine.arithmetic import Numbers
from ratings.engine.columns import MILLION, NO_RATING, Standings
from ratings.engine.events.millionths import whole
from ratings.engine.events.states import read_states, write_states
from ratings.engine.uschess.options import MOST_EARNED, UsChessOptions

ONLY_WINS, MIXED, ONLY_LOSSES = 1, 0, -1
_ONLY = {ONLY_WINS: " only=wins", MIXED: "", ONLY_LOSSES: " only=losses"}
_NOT_GIVEN = -1


@dataclass(frozen=True)
class Careers:
    """A row for each player, and a blank one that all guests share."""

    rating: Numbers
    """In millionths."""
    games: Numbers
    past: Numbers
    floor: Numbers
    earned: Numbers
    peak: Numbers

    @classmethod
    def of(cls, rules: UsChessOptions, standings: Standings) -> "Careers":
        listed, fraction, games, peak = (
            np.append(getattr(standings, name), 0).astype(np.int64)
            for name in ("rating", "rating_fraction", "games", "peak_rating")
        )
        games *= listed > NO_RATING
        floor, earned, past = read_states(standings.state, _read)
        floor = np.where(floor == _NOT_GIVEN, rules.floor_earned(peak, games), floor)
        # No result goes under a floor, so a rating under it came from an officer or other rules.
        floor = np.maximum(floor * (floor <= listed), rules.floor_earned(listed, games))
        earned = earned.clip(0, MOST_EARNED)
        return cls(listed * MILLION + fraction, games, past * (games > 0), floor, earned, peak)

    def store(self, standings: Standings, players: Numbers) -> None:
        standings.rating[players] = listed = whole(self.rating[players])
        standings.rating_fraction[players] = self.rating[players] - listed * MILLION
        standings.games[players] = self.games[players]
        standings.peak_rating[players] = self.peak[players]
        figures = (self.floor[players], self.earned[players], self.past[players])
        standings.state[players] = write_states(_write, *figures)


def _read(state: str) -> tuple[int, int, int]:
    name, _, rest = state.lower().partition(" ")
    if name != "uschess":
        return _NOT_GIVEN, 0, MIXED
    given = dict(re.findall(r"(floor|earned)=([0-9]{1,4})\b", rest))
    past = ("only=wins" in rest) - ("only=losses" in rest)
    return int(given.get("floor", _NOT_GIVEN)), int(given.get("earned", 0)), past


def _write(floor: int, earned: int, past: int) -> str:
    return f"uschess floor={floor} earned={earned}{_ONLY[past]}"
