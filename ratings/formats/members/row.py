"""One person as a players file or a member list gives them, whatever the format."""

from dataclasses import dataclass
from datetime import date
from decimal import Decimal

from ratings.words import Message


@dataclass(slots=True)
class MemberRow:
    """One row. None means that the file does not say, so the stored value stays."""

    member_id: str
    """Empty in FIDE's lists, which only bring outside ids and ratings."""
    name: str
    club: str | None = None
    """The club's number or its name."""
    member_from: date | None = None
    member_until: date | None = None
    affiliated: bool | None = None
    """For lists that say who is a member now, without dates."""
    birth_year: int | None = None
    sex: str | None = None
    federation: str | None = None
    title: str | None = None
    fide_id: str | None = None
    fide_rating: int | None = None
    fide_rapid_rating: int | None = None
    fide_blitz_rating: int | None = None
    national_rating: int | None = None
    standard_rating: int | None = None
    rating: int | None = None
    games: int | None = None
    rating_class: str | None = None
    status: str | None = None
    peak_rating: int | None = None
    last_played: date | None = None
    opponents_total: int | None = None
    half_points: int | None = None
    state: str | None = None
    exact_rating: Decimal | None = None
    deviation: Decimal | None = None
    volatility: Decimal | None = None
    unreadable: tuple[tuple[str, Message], ...] = ()
    """Those of the last three columns that hold something else, each with the cause."""
    line: int | None = None
