"""What goes into a rule set: standings, games and facts, each as equal-length NumPy columns.

Players are row numbers. Days are `date.toordinal()` values, and 0 is no day. Scores are half
points (2, 1, 0), which are also the points of draughts.
"""

import datetime
from dataclasses import dataclass, fields, replace
from enum import IntEnum
from typing import Any, ClassVar, Self

import numpy as np
from numpy.typing import ArrayLike, NDArray

Ints = NDArray[np.int32]
Flags = NDArray[np.bool_]
Texts = NDArray[np.object_]
Rows = NDArray[Any] | list[int]

NO_RATING = 0
"""A real rating is at least 1."""
HIGHEST_COMPUTED_RATING = 9999
"""Results are clipped to this. Files and forms have a lower limit, `HIGHEST_INPUT_RATING`."""
HIGHEST_DEVIATION, HIGHEST_VOLATILITY = 2000, 2
"""What a standing's columns can hold."""
UNRATED_THEN = -1
"""In `Games.white_rating` or `black_rating`: unrated on the earlier list that the game uses."""
TOO_LATE = -1
"""In `Games.white_k` and `black_k`: the game was reported too late ever to be rated."""
UNKNOWN_GAMES = -1
"""In imported standings only: a rating that came with no game count."""
GUEST = -1
"""In place of a row number: an opponent who has no standing."""
UNKNOWN_AGE = 0
MILLION, BILLION = 10**6, 10**9
"""The parts in which standings hold figures that are not whole."""


class Status(IntEnum):
    UNRATED = 0
    PROVISIONAL = 1
    ESTABLISHED = 2
    INACTIVE = 3


@dataclass(frozen=True)
class Columns:
    """A table of equal-length arrays, one per field."""

    defaults: ClassVar[dict[str, object]] = {}

    @classmethod
    def build(cls, length: int, **given: ArrayLike) -> Self:
        """Make `length` rows from the given columns or single values, with the rest blank."""
        dtypes = {Ints: np.int32, Flags: np.bool_, Texts: np.object_}
        columns: dict[str, NDArray[Any]] = {}
        for column in fields(cls):
            dtype = dtypes[column.type]  # type: ignore[index]
            blank = cls.defaults.get(column.name, "" if dtype is np.object_ else 0)
            columns[column.name] = np.empty(length, dtype)
            columns[column.name][:] = given.pop(column.name, blank)
        return cls(**columns, **given)

    def columns(self) -> dict[str, NDArray[Any]]:
        return {column.name: getattr(self, column.name) for column in fields(self)}

    def __len__(self) -> int:
        return len(getattr(self, fields(self)[0].name))

    def take(self, rows: NDArray[Any]) -> Self:
        return replace(self, **{name: column[rows] for name, column in self.columns().items()})

    def copy(self) -> Self:
        return replace(self, **{name: column.copy() for name, column in self.columns().items()})

    def spread(self, rows: Rows, length: int) -> Self:
        """Make a table of `length` blank rows, and copy this one into the given rows."""
        wider = self.build(length)
        wider.put(rows, self)
        return wider

    def put(self, rows: Rows, source: Self, source_rows: Rows | slice = slice(None)) -> None:
        """Overwrite these rows with those rows of `source`."""
        for name, column in self.columns().items():
            column[rows] = getattr(source, name)[source_rows]


@dataclass(frozen=True)
class Standings(Columns):
    """Each player's figures, carried from one list to the next. A blank row is a newcomer."""

    rating: Ints
    games: Ints
    rating_class: Texts
    status: Ints
    opponents_total: Ints
    half_points: Ints
    peak_rating: Ints
    last_played: Ints
    state: Texts
    """Whatever else the rule set must remember, as text that is safe in a CSV cell."""
    rating_fraction: Ints
    """The unrounded rating less `rating`, in millionths: from −500,000 to 499,999."""
    deviation: Ints
    """How uncertain the rating is, in millionths of a point. 0 is none."""
    volatility: Ints
    """Glicko-2's σ, in billionths. 0 is none."""

    def rated_on(self, games: int) -> Flags:
        """Flag the players who have a rating, and at least so many games."""
        return (self.rating > NO_RATING) & (self.games >= games)


@dataclass(frozen=True)
class Facts(Columns):
    """What is known of the players on the rating date, apart from their standing."""

    defaults: ClassVar[dict[str, object]] = {"member": True}

    member: Flags
    junior: Flags
    fide_rating: Ints
    national_rating: Ints
    standard_rating: Ints
    """The rating on the standard list, which a rapid or blitz list falls back on."""
    foreign: Flags
    """Plays for another country, on a list that gives such members their FIDE rating."""
    age: Ints
    """The age reached in the rating date's year, as `RuleSet.ages` gives it, or `UNKNOWN_AGE`."""
    joined: Ints
    """The first day of the earliest membership, or 0 if it is not known."""


@dataclass(frozen=True)
class Games(Columns):
    """A period's games, in counting order. A game of many players is one row for each pair."""

    defaults: ClassVar[dict[str, object]] = {"played": True}

    white: Ints
    black: Ints
    score: Ints
    """White's half points."""
    withheld: Ints
    """The half points that an arbiter's penalty gives to nobody. Black scores the rest."""
    played: Flags
    day: Ints
    event: Ints
    """Numbered from 0, by end date, then start date, then folded name."""
    event_start: Ints
    event_end: Ints
    in_match: Flags
    """The event is a match between two players."""
    white_rating: Ints
    black_rating: Ints
    """A guest's rating, or a member's on an earlier list. `NO_RATING`: use the standing."""
    white_k: Ints
    black_k: Ints
    """K on that earlier list, or 0."""
    table: Ints
    """Numbers the many-player games of an event from 1. The pairs of one game share it."""
    white_place: Ints
    black_place: Ints
    converted: Flags
    """`white_rating` or `black_rating` was rescaled by a later conversion of the list."""
    white_guest: Ints
    black_guest: Ints
    """Tells the guests of an event apart. 0 for a member, or where it is not known."""
    turn: Ints
    """Orders the events as `event` does, but namesakes of the same days by their games. Or 0."""


@dataclass(frozen=True)
class Adjustment:
    """A change by the rating officer. None keeps a figure, and `NO_RATING` withdraws a rating."""

    key: int
    """The adjustment's id. Stored inputs hold it under this name."""
    player: int
    before_games: bool
    rating: int | None = None
    games: int | None = None
    rating_class: str | None = None


@dataclass(frozen=True)
class Period:
    """The input for one rating date, apart from the rules and the previous standings."""

    date: datetime.date
    previous_date: datetime.date
    games: Games
    facts: Facts
    adjustments: tuple[Adjustment, ...] = ()
    new_rules: bool = False
    """The standings were made by another rule set, or with other class bands."""
    continuous: bool = False
    """It is a date of a continuous list, and so includes the games of `date` itself."""

    @property
    def last_day(self) -> datetime.date:
        return self.date if self.continuous else self.date - datetime.timedelta(days=1)


@dataclass(frozen=True)
class PastList:
    """An earlier list, with the same row numbers as the period's standings."""

    date: datetime.date
    standings: Standings
    facts: Facts
