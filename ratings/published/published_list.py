"""The one place to ask for the list of a date, whether it was computed here or is a past list."""

from dataclasses import dataclass
from datetime import date, datetime, time
from typing import Any

from django.db.models import Exists, OuterRef, Q, QuerySet
from django.utils import timezone

from ratings.engine.registry import rule_set_names
from ratings.lists.in_force import edition_on, official_edition
from ratings.lists.models import Edition, PastList, RatingList
from ratings.lists.openings import opening_date
from ratings.published.texts import edition_reason
from ratings.words import Refusal, say


@dataclass(frozen=True)
class PublishedList:
    """An edition or a past list, with what readers need of either."""

    rating_list: RatingList
    day: date
    record: Edition | PastList

    @classmethod
    def of(cls, record: Edition | PastList) -> "PublishedList":
        if isinstance(record, PastList):
            return cls(record.rating_list, record.date, record)
        return cls(record.rating_date.rating_list, record.rating_date.date, record)

    @property
    def entries(self) -> QuerySet[Any]:
        """Its rows, which have the fields of `BaseEntry`."""
        return self.record.entries.all()

    @property
    def totals(self) -> dict[str, Any]:
        return self.record.totals

    @property
    def class_names(self) -> list[str]:
        """The classes of its rules, strongest first."""
        if self.edition and self.edition.rule_set in rule_set_names():
            return self.edition.rules().classes.names
        return self.rating_list.rules_on(self.day).classes.names

    @property
    def edition(self) -> Edition | None:
        return self.record if isinstance(self.record, Edition) else None

    @property
    def is_past(self) -> bool:
        return self.edition is None

    @property
    def number(self) -> int:
        return self.edition.number if self.edition else 1

    @property
    def is_opening(self) -> bool:
        return bool(self.edition and self.edition.is_opening)

    @property
    def is_current(self) -> bool:
        """False once a later edition has taken its place."""
        return not self.edition or self.edition.rating_date.current_id == self.edition.pk

    @property
    def is_update(self) -> bool:
        return bool(self.edition and self.edition.is_update)

    @property
    def is_corrected(self) -> bool:
        return bool(self.edition and self.edition.is_corrected)

    @property
    def reason(self) -> str:
        """As the public reads it."""
        return edition_reason(self.edition) if self.edition else ""

    @property
    def published_at(self) -> datetime:
        """Of a past list only the date is known, so this is the start of that day."""
        known = self.edition.published_at if self.edition else None
        return known or datetime.combine(self.day, time.min, timezone.get_default_timezone())


def list_on(rating_list: RatingList, day: date, number: int | None = None) -> PublishedList:
    """Return the list of exactly this date: its last edition, or the one with that number."""
    try:
        edition = edition_on(rating_list, day, number)
    except Refusal as refusal:
        if (past := _past_list_on(rating_list, day)) is None:
            raise
        if number not in (None, 1):
            raise Refusal(
                say("The list of {day} is the earlier system's, and has no editions.", day=day)
            ) from refusal
        return PublishedList.of(past)
    if number is None and _may_precede_opening(edition):
        return PublishedList.of(_past_list_on(rating_list, day) or edition)
    return PublishedList.of(edition)


def _past_list_on(rating_list: RatingList, day: date) -> PastList | None:
    return rating_list.past_lists.with_entries().filter(date=day).first()


def list_in_force(rating_list: RatingList, day: date | None = None) -> PublishedList | None:
    """Return the list that was official on the day, or is today."""
    day = day or timezone.localdate()
    edition = official_edition(rating_list, day)
    if edition and not _may_precede_opening(edition):
        return PublishedList.of(edition)
    past = rating_list.past_lists.with_entries().filter(date__lte=day).last()
    if past and not (edition and edition.rating_date.date >= (opening_date(rating_list) or day)):
        return PublishedList.of(past)
    return PublishedList.of(edition) if edition else None


def latest_lists(
    rating_list: RatingList, most: int, year: int | None = None, *, brief: bool = False
) -> tuple[PublishedList, ...]:
    """Return the latest lists, or those of one year, newest first and corrected editions too.

    With `brief`, leave out the editions that an update replaced: an evening makes dozens.
    """
    editions = Edition.objects.of(rating_list).published().defer("legend")
    past_lists = rating_list.past_lists.with_entries()
    if brief:
        updates = Edition.objects.filter(is_update=True, published_at__isnull=False)
        following = updates.filter(
            rating_date=OuterRef("rating_date"), number=OuterRef("number") + 1
        )
        editions = editions.filter(~Exists(following) | Q(is_opening=True))
    if year:
        editions = editions.filter(rating_date__date__year=year)
        past_lists = past_lists.filter(date__year=year)
    records: list[Edition | PastList] = [
        *editions.order_by("-rating_date__date", "-number")[:most],
        *past_lists.reverse()[:most],
    ]
    found = sorted(map(PublishedList.of, records), key=lambda each: each.day, reverse=True)
    return tuple(found[:most])


def _may_precede_opening(edition: Edition) -> bool:
    """A list that was opened late has earlier editions without ratings. Past lists outrank them."""
    return not edition.totals["rated"]
