"""A time control, however it is spelt, as the speeds of play that it can be.

The speed follows from each player's time for 60 moves, as in FIDE's Laws of Chess. So a second of
increment is worth a minute.
"""

import re
from dataclasses import dataclass, field
from functools import lru_cache
from itertools import accumulate
from math import inf

from ratings.formats.parsing.speeds import SPEEDS, agreed, speeds_named
from ratings.formats.parsing.time_control_terms import Term, terms_of

MOVES = 60
LONGEST_BLITZ = 10
SHORTEST_STANDARD = 60
LONGEST_INCREMENT = 60
LONGEST_TEXT = 200

_CODED = re.compile(r"[0-9/+: ]+")
_TIME_ODDS = re.compile(r"W([0-9/+:]+)-B([0-9/+:]+)")


@lru_cache(maxsize=1024)
def speeds_of_time_control(text: str, in_seconds: bool = False) -> frozenset[str]:
    """Return the speeds that a time control can be, or none if the text says nothing.

    `in_seconds` is for fields whose format asks for seconds, though people write minutes too.
    """
    text = text.strip()
    if odds := _TIME_ODDS.fullmatch(text):
        return speeds_of_time_control(odds[1], True) | speeds_of_time_control(odds[2], True)
    terms = terms_of(text[:LONGEST_TEXT])
    if len(text) > LONGEST_TEXT:
        terms.append(Term("unknown"))
    timed: set[str] = set()
    if any(term.value for term in terms):
        for unit in _bare_units(terms, in_seconds and bool(_CODED.fullmatch(text))):
            timed |= _speeds_between(*_Clock.of(terms, unit).minutes())
    return frozenset(agreed(timed, speeds_named(text)))


def _bare_units(terms: list[Term], in_seconds: bool) -> list[float]:
    """List what a figure without a unit may be worth in minutes: a second, a minute or an hour."""
    base, *later = [term for term in terms if term.kind in ("bare", "seconds")] or [Term("")]
    if base.kind != "bare":
        return [1]
    increment = next((term.value for term in later if term.added or term.kind == "seconds"), 0)
    has_periods = any(term.kind == "moves" for term in terms)
    if base.value > 240:
        return [1 / 60]
    if base.value >= 180 and not has_periods:
        as_minutes = increment >= 10 or not (increment or in_seconds)
        return [1] * as_minutes + [1 / 60] * (increment < 10)
    if base == terms[0] and base.value < 3 and (base.value % 1 or len(terms) == 1):
        return [1, 60]
    # 60+0 is a minute on a chess server and an hour in a club. Nobody means 90+30 as seconds.
    may_be_seconds = in_seconds and not has_periods and base.value >= max(15, 10 * increment)
    return [1, 1 / 60] if may_be_seconds else [1]


@dataclass
class _Clock:
    periods: list[float] = field(default_factory=list)
    """In minutes."""
    move_counts: list[float] = field(default_factory=list)
    """Of every period but the last."""
    increment: float = 0
    """In seconds."""
    increment_from: float | None = None
    """The move, where the text gives it."""
    understood: bool = True

    @classmethod
    def of(cls, terms: list[Term], bare_unit: float) -> "_Clock":
        clock = cls(move_counts=[term.value for term in terms if term.kind == "moves"])
        for term in terms:
            is_increment = bool(clock.periods) and term.value <= LONGEST_INCREMENT
            if term.kind == "unknown":
                clock.understood = False
            elif term.kind == "from_move":
                clock.increment_from = term.value
            elif term.kind == "per_move" or (
                is_increment and (term.kind == "seconds" or (term.kind == "bare" and term.added))
            ):
                clock.increment = max(clock.increment, term.value)
            elif term.kind != "moves":
                clock._add_period(term, bare_unit)
        return clock

    def _add_period(self, term: Term, bare_unit: float) -> None:
        # In “5 min, 90 min” the two may be alternatives. Seconds come first only if they are many.
        is_loose = len(self.periods) > len(self.move_counts) and not term.added
        if is_loose or (term.kind == "seconds" and term.value <= LONGEST_INCREMENT):
            self.understood = False
        unit = {"minutes": 1, "seconds": 1 / 60, "bare": bare_unit}[term.kind]
        self.periods.append(round(term.value * unit, 6))

    def minutes(self) -> tuple[float, float]:
        """Return the least and the most time that a player can have for 60 moves."""
        if not self.periods:
            return 0, inf
        most = sum(self.periods) + self.increment
        may_be_hours = self.periods[0] < 3 and most > 15  # 2 + 30 min
        if not self.understood or may_be_hours or len(self.move_counts) >= len(self.periods):
            return self.periods[0] if self.move_counts else min(self.periods), inf
        late = sum(moves >= MOVES for moves in accumulate(self.move_counts))
        surely = sum(self.periods[: len(self.periods) - late])
        # Unless the text says so, the increment may belong to the last period alone.
        first_move = self.increment_from or 1 + sum(self.move_counts)
        share = max(0, MOVES + 1 - first_move) / MOVES
        return surely + share * self.increment, most


def _speeds_between(least: float, most: float) -> set[str]:
    fits = (
        most >= SHORTEST_STANDARD,
        least < SHORTEST_STANDARD and most > LONGEST_BLITZ,
        least <= LONGEST_BLITZ,
    )
    return {speed for speed, it_fits in zip(SPEEDS, fits, strict=True) if it_fits}
