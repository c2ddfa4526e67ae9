"""A player's entries through the years, on computed lists and past lists alike."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from datetime import date
from itertools import pairwise
from typing import Any, NamedTuple

from django.db.models import Value

from ratings.base.bulk import fetch_rows
from ratings.lists.models import Entry, PastEntry, RatingDate
from ratings.players.merged_records import records_of
from ratings.players.models import Player
from ratings.published.past_games import count_past_games
from ratings.published.published_list import PublishedList
from ratings.published.timeline import ListDays, days_of_lists

FIGURES = (
    *("rating", "change", "rank", "rating_class", "games", "period_games", "status"),
    *("position", "peak_rating"),
)


class HistoryEntry(NamedTuple):
    """An entry in the current edition of a rating date, or on a past list."""

    day: date
    edition_number: int
    is_past: bool
    entry: int
    rating: int | None
    change: int | None
    rank: int | None
    rating_class: str
    games: int
    period_games: int
    status: int
    position: int | None
    peak_rating: int | None
    until: date | None = None
    """The date of the next list, if the player is not on it. Only past lists drop players."""

    @property
    def status_label(self) -> str:
        return str(Entry.Status(self.status).label)

    def stored(self) -> Entry | PastEntry:
        if self.is_past:
            return PastEntry.objects.select_related("past_list__rating_list").get(pk=self.entry)
        entries = Entry.objects.select_related("edition__rating_date__rating_list__category")
        return entries.get(pk=self.entry)


def entry_in(published: PublishedList, player: Player) -> Entry | PastEntry | None:
    """Return the player's entry, or the best one if their merged records have several."""
    entries = published.entries.filter(player__in=records_of(player))
    return max(entries, key=lambda e: _precedence(e.rating, e.player_id, player), default=None)


def histories(player: Player) -> dict[int, list[HistoryEntry]]:
    """Return the player's entries by list id, oldest first, including lists approved early."""
    records = records_of(player)
    found = list(_entries_of(records))
    found.sort(
        key=lambda row: (row[2].day, row[2].is_past, _precedence(row[2].rating, row[1], player))
    )
    by_day: dict[int, dict[date, HistoryEntry]] = defaultdict(dict)
    for list_id, _owner, published in found:
        by_day[list_id][published.day] = published
    by_list = {list_id: list(days.values()) for list_id, days in by_day.items()}
    if with_past := {list_id for list_id, _owner, published in found if published.is_past}:
        for list_id, days in days_of_lists(with_past).items():
            by_list[list_id] = _joined_up(by_day[list_id], days)
            if days.opening in by_day[list_id]:
                played = count_past_games(records, list_id, days.opening)
                by_list[list_id] = [
                    each._replace(period_games=played) if each.day == days.opening else each
                    for each in by_list[list_id]
                ]
    return by_list


def in_force(history: Sequence[HistoryEntry], day: date) -> HistoryEntry | None:
    """Return the entry on the list that was official on the day."""
    last = last_by(history, day)
    return None if last and last.until and last.until <= day else last


def last_by(history: Sequence[HistoryEntry], day: date) -> HistoryEntry | None:
    """Return the last entry up to the day, even if the player has left the lists since."""
    return next((published for published in reversed(history) if published.day <= day), None)


def _entries_of(records: set[int]) -> Iterator[tuple[int, int, HistoryEntry]]:
    """Yield the list's id, the record's id and the figures of each entry, from one query."""
    current = RatingDate.objects.values("current")
    computed = Entry.objects.filter(player__in=records, edition__in=current).values_list(
        *("edition__rating_date__rating_list", "player", "edition__rating_date__date"),
        *("edition__number", "pk", *FIGURES),
    )
    past: Any = PastEntry.objects.filter(player__in=records).values_list(
        "past_list__rating_list", "player", "past_list__date", Value(0), "pk", *FIGURES
    )
    for list_id, owner, day, number, *values in fetch_rows(computed.union(past, all=True)):
        yield list_id, owner, HistoryEntry(day, number or 1, not number, *values)


def _joined_up(by_day: dict[date, HistoryEntry], days: ListDays) -> list[HistoryEntry]:
    """Mark where the player is missing from a list, and add the changes that no list stores.

    Those are the opening list's, and the one from a merged record's last list to the next.
    """
    history: list[HistoryEntry] = []
    for day, following in pairwise([*days.every, None]):
        entry = by_day.get(day) if day else None
        if entry is None or entry.is_past != (day in days.past):
            continue
        if entry.is_past and following not in by_day:
            entry = entry._replace(until=following)
        before = history[-1] if history else None
        if before and before.is_past and not before.until and entry.change is None:
            change = entry.rating - before.rating if entry.rating and before.rating else None
            entry = entry._replace(change=change)
        history.append(entry)
    return history


def _precedence(rating: int | None, owner: int, player: Player) -> tuple[bool, bool]:
    """Prefer an entry with a rating, and then the player's own to that of a merged record."""
    return rating is not None, owner == player.pk
