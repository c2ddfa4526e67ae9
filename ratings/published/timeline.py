"""Where a list stands among the dates of its series, seen from today."""

from collections import defaultdict
from collections.abc import Collection
from dataclasses import dataclass
from datetime import date
from functools import cached_property
from typing import Any, NamedTuple

from django.db.models import Value
from django.utils import timezone

from ratings.lists.dates import next_date
from ratings.lists.models import PastList, RatingDate, RatingList
from ratings.published.published_list import PublishedList


class ListDays(NamedTuple):
    every: list[date]
    """The dates of the lists that have been in force, or will be, oldest first."""
    past: set[date]
    opening: date | None


def days_of_lists(list_ids: Collection[int]) -> dict[int, ListDays]:
    """Return the published dates of each list, in one query."""
    computed = RatingDate.objects.filter(rating_list__in=list_ids, current__isnull=False)
    past = PastList.objects.with_entries().filter(rating_list__in=list_ids)
    rows = computed.order_by().values_list("rating_list", "date", "current", "current__is_opening")
    past_rows = past.order_by().values_list("rating_list", "date", Value(0), Value(False))
    by_list = defaultdict(list)
    for list_id, *row in rows.union(past_rows, all=True):
        by_list[list_id].append(row)
    return {list_id: _list_days(by_list[list_id]) for list_id in list_ids}


def _list_days(rows: list[list[Any]]) -> ListDays:
    """Sort out the dates. Editions from before a late opening give way to past lists."""
    past = {day for day, edition, _is_opening in rows if not edition}
    openings = [(edition, day) for day, edition, is_opening in rows if is_opening]
    opening = max(openings)[1] if openings else None
    first, last = min(past, default=date.max), opening or date.min
    return ListDays(
        sorted(past | {day for day, *_ in rows if not first <= day < last}), past, opening
    )


@dataclass(frozen=True)
class Timeline:
    rating_list: RatingList

    @cached_property
    def dates(self) -> ListDays:
        return days_of_lists([self.rating_list.pk])[self.rating_list.pk]

    @property
    def days(self) -> list[date]:
        return self.dates.every

    @property
    def official(self) -> date | None:
        today = timezone.localdate()
        return max((day for day in self.days if day <= today), default=None)

    @property
    def early(self) -> date | None:
        """The first rating date that is approved but does not apply yet."""
        return self.after(timezone.localdate())

    @property
    def coming(self) -> date:
        return self.early or next_date(self.rating_list)

    def before(self, day: date) -> date | None:
        return max((each for each in self.days if each < day), default=None)

    def after(self, day: date) -> date | None:
        return min((each for each in self.days if each > day), default=None)

    def query_for(self, published: PublishedList) -> str:
        """Return what an address needs besides the date to name this list."""
        is_outranked = published.day in self.dates.past and not published.is_past
        return f"?edition={published.number}" if is_outranked or not published.is_current else ""

    def context_for(self, published: PublishedList) -> dict[str, object]:
        day, edition = published.day, published.edition
        corrected = edition and not published.is_current
        return {
            "rating_list": self.rating_list,
            "timeline": self,
            "published": published,
            "day": day,
            "earlier": self.before(day),
            "later": self.after(day),
            "is_today": day == timezone.localdate(),
            "is_early": day > timezone.localdate(),
            "is_official": day == self.official and not corrected,
            "correction": edition.rating_date.current if edition and corrected else None,
            "edition_query": self.query_for(published),
        }
