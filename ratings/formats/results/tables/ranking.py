"""Rank the players of one game by their scores, and store the game as every pair of them."""

import re
from bisect import bisect_left
from collections.abc import Sequence
from dataclasses import dataclass, field
from datetime import date
from decimal import Decimal
from functools import lru_cache
from itertools import combinations
from typing import Any

from ratings.formats.event import Pairing
from ratings.formats.parsing.cells import plain_number
from ratings.formats.parsing.table import HeadedGrid
from ratings.formats.results.tables.events import EventRows
from ratings.words import Refusal, say

_PLAIN = re.compile(r"[+-]?(?:[0-9]{1,15}(?:[.,][0-9]{0,15})?|[.,][0-9]{1,15})")
_GROUPED = re.compile(
    r"([+-]?[1-9][0-9]{0,2}([.,'’\s])[0-9]{3}(?:\2[0-9]{3}){0,4})(?:(?!\2)[.,]([0-9]{1,15}))?"
)


@dataclass(slots=True)
class RankedGame:
    rows: EventRows
    day: date | None
    round: int | None
    line: int
    cells: dict[int, str] = field(default_factory=dict)
    """Each entrant's place or score, as written."""


@lru_cache(maxsize=8192)
def read_points(text: str) -> tuple[Decimal, Decimal]:
    """Read a score in two ways, since 1,050 may have decimals or thousands."""
    plain = plain_number(text[:60]).replace("−", "-").replace(" ½", "½").replace("½", ".5")
    readings = []
    if _PLAIN.fullmatch(plain):
        readings.append(Decimal(plain.replace(",", ".")))
    if found := _GROUPED.fullmatch(plain):
        readings.append(Decimal(f"{found[1].replace(found[2], '')}.{found[3] or 0}"))
    if not readings:
        raise Refusal(say("“{text}” is not a score. Write a number.", text=text[:40]))
    return readings[0], readings[-1]


def places_by(keys: Sequence[Any]) -> list[int]:
    """Give the lowest key place 1, and equal keys the same place: 1, 2, 2, 4."""
    ordered = sorted(keys)
    return [bisect_left(ordered, key) + 1 for key in keys]


def places_by_score(cells: Sequence[str], wins: str) -> list[int]:
    sign = 1 if wins == "lowest" else -1
    one, other = (
        places_by([sign * score for score in scores])
        for scores in zip(*map(read_points, cells), strict=True)
    )
    if one != other:
        cause = say(
            "“{text}” may have decimals or thousands, and the places depend on it. "
            "Write the scores without a mark for thousands, and with two decimals at most.",
            text=next(cell for cell in cells if len(set(read_points(cell))) > 1),
        )
        raise Refusal(cause)
    return one


def note_who_wins(table: HeadedGrid) -> None:
    if table.layout.wins == "lowest":
        table.note(say("The places follow from the scores: the lowest score wins."))
    else:
        table.note(say("The places follow from the scores: the highest score wins."))


def add_pairs(game: RankedGame, places: Sequence[int], *, as_placings: bool = True) -> None:
    """Add the game to its event. Not `as_placings`, it is an ordinary game of two."""
    pairings = game.rows.event.pairings
    number = pairings[-1].table + 1 if pairings else 1
    for (one, place), (other, other_place) in combinations(zip(game.cells, places, strict=True), 2):
        score = 1 + (place < other_place) - (place > other_place)
        pairing = Pairing(
            one, other, score, 2 - score, round=game.round, day=game.day, line=game.line
        )
        pairing.colours_known = False
        if as_placings:
            pairing.table, pairing.white_place, pairing.black_place = number, place, other_place
        pairings.append(pairing)
