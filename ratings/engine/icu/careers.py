"""What `icu` carries for each player, from event to event and from list to list.

The state `icu full joined=2021-09-01 working=350 listed=400` holds that the rating is full whatever
the game count, the day of joining while it matters, and the rating behind a list's floor.
"""

import re
from contextlib import suppress
from dataclasses import dataclass
from datetime import date

import numpy as np

from ratings.engine.arithmetic import Numbers
from ratings.engine.columns import NO_RATING, Flags, Period, Standings, Status
from ratings.engine.events.rule_set import years_and_days
from ratings.engine.events.states import read_states, write_states
from ratings.engine.icu.options import IcuOptions

YEARS_KEPT = 2
"""The day of joining stays in the state this much longer, for events that are rated late."""


@dataclass(frozen=True)
class Careers:
    """A row for each player, and a blank one that all guests share."""

    is_rated: Flags
    rating: Numbers
    """The working rating, which has no floor, and so can be 0 or less."""
    games: Numbers
    marked_full: Flags
    joined: Numbers
    peak: Numbers

    @classmethod
    def of(cls, standings: Standings, period: Period) -> "Careers":
        shown, games, peak, joined = (
            np.append(column, 0).astype(np.int64)
            for column in (
                *(standings.rating, standings.games, standings.peak_rating),
                period.facts.joined,
            )
        )
        full, joined_then, working, listed = read_states(standings.state, _read)
        is_rated = shown > NO_RATING
        rating = np.where(is_rated & (listed == shown), working, shown)
        joined = np.where(joined > 0, joined, joined_then)
        return cls(is_rated, rating, games, is_rated & (full > 0), joined, peak)

    def drop_adjusted(self, standings: Standings, period: Period, before_games: bool) -> None:
        """Let an officer's rating replace the working rating, and their game count the mark."""
        for each in period.adjustments:
            if each.before_games == before_games and each.rating is not None:
                self.rating[each.player] = standings.rating[each.player]
            if each.before_games == before_games and each.games is not None:
                self.marked_full[each.player] = False

    def write(self, rules: IcuOptions, standings: Standings, day: date) -> None:
        """Write the states, given the ratings that the list shows."""
        rating, joined = self.rating[:-1], self.joined[:-1]
        recent = day.year - years_and_days(joined)[0] <= rules.new_member_years + YEARS_KEPT
        differs = self.is_rated[:-1] & (rating != standings.rating)
        standings.state[:] = write_states(
            _write,
            self.marked_full[:-1] & (standings.games < rules.full_games),
            joined * recent,
            rating * differs,
            standings.rating * differs,
        )


def marked_full(standings: Standings) -> Flags:
    return read_states(standings.state, _read)[0, :-1] > 0


def mark_full(rules: IcuOptions, standings: Standings) -> None:
    """Keep a rating full that came in as established, with fewer games than that takes."""
    short = (standings.games >= 0) & (standings.games < rules.full_games)
    short &= (standings.status == Status.ESTABLISHED) & (standings.rating > NO_RATING)
    for row in np.flatnonzero(short):
        standings.state[row] = _write(True, *_read(standings.state[row])[1:])


def _read(state: str) -> tuple[int, int, int, int]:
    words = state.lower().split()
    if words[:1] != ["icu"]:
        return 0, 0, 0, 0
    text, joined = " ".join(words), 0
    if day := re.search(r"joined=(\S+)", text):
        with suppress(ValueError):
            joined = date.fromisoformat(day[1]).toordinal()
    under = re.search(r"working=(-?[0-9]{1,4}) listed=([0-9]{1,4})\b", text)
    working, listed = map(int, under.groups()) if under else (0, 0)
    return "full" in words, joined, working, listed


def _write(full: bool, joined: int, working: int, listed: int) -> str:
    words = [
        " full" if full else "",
        f" joined={date.fromordinal(joined)}" if joined else "",
        f" working={working} listed={listed}" if listed else "",
    ]
    return "icu" + "".join(words) if any(words) else ""
