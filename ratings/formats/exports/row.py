"""One line of a rating list, as every writer takes it."""

from datetime import date
from decimal import Decimal
from typing import NamedTuple


def whole_deviation(millionths: int | None) -> int | None:
    """Round a deviation to whole points, still in millionths."""
    return millionths and (millionths + 500_000) // 10**6 * 10**6


class ListRow(NamedTuple):
    """None and empty text are both written as an empty cell."""

    rank: int | None
    member_id: str
    name: str
    club: str = ""
    rating: int | None = None
    change: int | None = None
    games: int | None = None
    period_games: int | None = None
    rating_class: str = ""
    status: str = ""
    """`unrated`, `provisional`, `established` or `inactive`."""
    opponents_total: int | None = None
    half_points: int | None = None
    peak_rating: int | None = None
    last_played: date | None = None
    state: str = ""
    birth_year: int | None = None
    sex: str = ""
    federation: str = ""
    title: str = ""
    fide_id: str = ""
    rating_fraction: int | None = None
    deviation: int | None = None
    """Both in millionths of a point."""
    volatility: int | None = None
    """In billionths."""

    def with_decimals(self, column: str) -> Decimal | None:
        """Return `exact_rating`, `deviation` or `volatility`, with every digit that is carried."""
        if column == "exact_rating":
            fraction = Decimal(self.rating_fraction or 0).scaleb(-6)
            return self.rating + fraction if self.rating else None
        parts, decimals = (self.deviation, 6) if column == "deviation" else (self.volatility, 9)
        return Decimal(parts).scaleb(-decimals) if parts else None

    def without_decimals(self) -> "ListRow":
        """Keep what a page shows. How the decimals grow from list to list gives an age away."""
        deviation = whole_deviation(self.deviation)
        return self._replace(rating_fraction=None, deviation=deviation, volatility=None)

    @property
    def points(self) -> int | float | None:
        if self.half_points is None:
            return None
        return self.half_points / 2 if self.half_points % 2 else self.half_points // 2
