"""A list's live ranking, as its readers get it."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from datetime import date, datetime
from typing import Any

from django.db.models import QuerySet

from ratings.base.locks import consistent_read
from ratings.lists.compute.live_ranking import ask_for_ranking, stored_ranking
from ratings.lists.dates import next_date
from ratings.lists.models import LiveEntry, RatingList


@dataclass(frozen=True)
class LiveList:
    rating_list: RatingList
    day: date
    entries: QuerySet[Any]
    totals: dict[str, Any]
    computed_at: datetime | None = None
    """None, with no entries, until it has been computed for this date."""
    is_current: bool = False

    @property
    def class_names(self) -> list[str]:
        return self.rating_list.rules_on(self.day).classes.names


@contextmanager
def live_list(rating_list: RatingList) -> Iterator[LiveList]:
    """Yield the live ranking, which stays as it is within the block. Write nothing in that."""
    ask_for_ranking(rating_list)
    with consistent_read():
        ranking, is_current = stored_ranking(rating_list)
        if ranking is None:
            nobody = {"members": 0, "games": 0, "classes": []}
            yield LiveList(rating_list, next_date(rating_list), LiveEntry.objects.none(), nobody)
        else:
            day, entries, totals = ranking.date, ranking.entries.all(), ranking.totals
            yield LiveList(rating_list, day, entries, totals, ranking.computed_at, is_current)
