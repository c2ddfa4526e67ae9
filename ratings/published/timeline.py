"""Where an edition stands among a list's dates, seen from today."""

from dataclasses import dataclass
from datetime import date
from functools import cached_property

from django.utils import timezone

from ratings.lists.dates import next_date
from ratings.lists.models import Edition, RatingList


@dataclass(frozen=True)
class Timeline:
    rating_list: RatingList

    @cached_property
    def days(self) -> list[date]:
        """The published rating dates, oldest first."""
        return list(self.rating_list.dates.exclude(current=None).values_list("date", flat=True))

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

    def context_for(self, edition: Edition) -> dict[str, object]:
        day = edition.rating_date.date
        corrected = edition.rating_date.current_id != edition.pk
        return {
            "rating_list": self.rating_list,
            "timeline": self,
            "edition": edition,
            "day": day,
            "earlier": self.before(day),
            "later": self.after(day),
            "is_early": day > timezone.localdate(),
            "is_official": day == self.official and not corrected,
            "correction": edition.rating_date.current if corrected else None,
            "edition_query": f"?edition={edition.number}" if corrected else "",
        }
