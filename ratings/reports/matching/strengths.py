"""The current ratings that matching weighs."""

from collections.abc import Collection

from ratings.base.bulk import rows_where
from ratings.lists.dates import latest_edition
from ratings.lists.models import RatingList
from ratings.reports.matching.match import Strength


def current_ratings(rating_list: RatingList | None, keys: Collection[int]) -> dict[int, Strength]:
    edition = latest_edition(rating_list) if rating_list else None
    if edition is None:
        return {}
    rows = edition.entries.values_list("player", "rating", "last_played")
    return {key: Strength(*rest) for key, *rest in rows_where(rows, "player", keys)}
