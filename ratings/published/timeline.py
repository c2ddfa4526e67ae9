"""Where a list stands among the dates of its series, seen from today."""

from dataclasses import dataclass
from datetime import date
from functools import cached_property
from typing import Any, NamedTuple

from django.db.models import Q, QuerySet, Value
from django.utils import timezone

from ratings.base.bulk import fetch_fixed
from ratings.lists.dates import next_date
from ratings.lists.models import PastList, RatingDate, RatingList
from ratings.players.privacy import is_public
from ratings.published.age_groups import in_age_group
from ratings.published.published_list import PublishedList, list_in_force


class ListDays(NamedTuple):
    every: list[date]
    """The dates of the lists that have been in force, or will be, oldest first."""
    past: set[date]


@dataclass(frozen=True)
class Timeline:
    rating_list: RatingList

    @cached_property
    def dates(self) -> ListDays:
        """Both kinds, from one query. Editions from before a late opening give way to the past."""
        rows = fetch_fixed(_dates_of, self.rating_list.pk)
        past = {day for day, edition, _is_opening in rows if not edition}
        openings = [(edition, day) for day, edition, is_opening in rows if is_opening]
        first, opened = min(past, default=date.max), max(openings)[1] if openings else date.min
        return ListDays(sorted(past | {day for day, *_ in rows if not first <= day < opened}), past)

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

    @property
    def has_top_lists(self) -> bool:
        """Whether anyone is known to be a woman, a junior or a senior, which few clubs record."""
        today = timezone.localdate()
        fitting = Q(player__sex="F") | in_age_group("u20", today) | in_age_group("s50", today)
        official = list_in_force(self.rating_list)
        return official is not None and (
            official.entries.filter(is_public("player__"), fitting, rank__isnull=False).exists()
        )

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
        current = edition.rating_date.current if edition and not published.is_current else None
        return {
            "rating_list": self.rating_list,
            "timeline": self,
            "published": published,
            "day": day,
            "earlier": self.before(day),
            "later": self.after(day),
            "is_today": day == timezone.localdate(),
            "is_early": day > timezone.localdate(),
            "is_official": day == self.official and not current,
            "correction": PublishedList(self.rating_list, day, current) if current else None,
            "edition_query": self.query_for(published),
        }


def _dates_of(list_id: int) -> QuerySet[Any, Any]:
    computed = RatingDate.objects.filter(rating_list=list_id, current__isnull=False).order_by()
    past_lists = PastList.objects.filter(rating_list=list_id).with_entries().order_by()
    return computed.values_list("date", "current", "current__is_opening").union(
        past_lists.values_list("date", Value(0), Value(False)), all=True
    )
