"""An unrated player's games, period by period, as the text of `Standings.state`.

`pool 2025-11:3:5600:2` is the period that began in November 2025: 3 games, opponents' ratings
that add up to 5600, and 2 half points. `pool` alone says that the first event is past.
"""

import re
from datetime import date
from typing import NamedTuple

STARTED = "pool"
_PART = re.compile(r" ([0-9]{4}-[0-9]{2}):([0-9]{1,9}):([0-9]{1,9}):([0-9]{1,9})")


class Part(NamedTuple):
    month: str
    games: int
    total: int
    half_points: int


def month_of(day: date, months_back: int = 0) -> str:
    year, month = divmod(day.year * 12 + day.month - 1 - months_back, 12)
    return f"{year:04}-{month + 1:02}"


def read_pool(state: str, carried: Part) -> list[Part]:
    """Parse the state. If its parts do not add up to `carried`, return that as the only part."""
    parts = [Part(month, *map(int, sums)) for month, *sums in _PART.findall(state)]
    return parts if add_up(parts) == carried[1:] else [carried]


def write_pool(parts: list[Part], earlier: str = STARTED) -> str:
    return earlier + "".join([" {}:{}:{}:{}".format(*part) for part in parts])


def add_up(parts: list[Part]) -> tuple[int, int, int]:
    games = total = half_points = 0
    for part in parts:
        games += part.games
        total += part.total
        half_points += part.half_points
    return games, total, half_points
