"""A player's entries through the years, on computed lists and past lists alike."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from datetime import date
from itertools import zip_longest
from typing import Any, NamedTuple

from django.db.models import Value

from ratings.base.bulk import fetch_rows
from ratings.lists.models import Entry, PastEntry, RatingDate, RatingList
from ratings.players.merged_records import records_of
from ratings.players.models import Player
from ratings.published.past_games import count_past_games
from ratings.published.published_list import PublishedList
from ratings.published.timeline import Timeline

FIGURES = (
    *("rating", "change", "rank", "rating_class", "games", "period_games", "status"),
    *("position", "peak_rating", "deviation"),
)


class HistoryEntry(NamedTuple):
    """An entry in the current edition of a rating date, or on a past list."""

    day: date
    edition_number: int
    is_past: bool
    is_opening: bool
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
    deviation: int | None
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


def stored_entries(player: Player) -> dict[int, list[HistoryEntry]]:
    """Return the player's entries by list id, oldest first, including lists approved early."""
    found = list(_entries_of(records_of(player)))
    found.sort(
        key=lambda row: (row[2].day, row[2].is_past, _precedence(row[2].rating, row[1], player))
    )
    by_day: dict[int, dict[date, HistoryEntry]] = defaultdict(dict)
    for list_id, _owner, published in found:
        by_day[list_id][published.day] = published
    return {list_id: list(days.values()) for list_id, days in by_day.items()}


def history_of(player: Player, rating_list: RatingList) -> list[HistoryEntry]:
    return joined_up(stored_entries(player).get(rating_list.pk, []), rating_list)


def joined_up(entries: list[HistoryEntry], rating_list: RatingList) -> list[HistoryEntry]:
    """Mark where the player is missing from a list, and add the changes that no list stores.

    Those are the opening list's, and the one from a merged record's last list to the next.
    """
    if not any(each.is_past for each in entries):
        return entries
    by_day, days = {each.day: each for each in entries}, Timeline(rating_list).dates
    history: list[HistoryEntry] = []
    for day, following in zip_longest(days.every, days.every[1:]):
        entry = by_day.get(day)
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


def with_opening_games(
    entries: list[HistoryEntry], player: Player, rating_list: RatingList
) -> list[HistoryEntry]:
    """Give the opening list's entry the games that the earlier system rated for it."""
    return [
        each._replace(period_games=count_past_games(records_of(player), rating_list.pk, each.day))
        if each.is_opening
        else each
        for each in entries
    ]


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
        *("edition__number", "edition__is_opening", "pk", *FIGURES),
    )
    past: Any = PastEntry.objects.filter(player__in=records).values_list(
        *("past_list__rating_list", "player", "past_list__date", Value(0), Value(False)),
        *("pk", *FIGURES),
    )
    for list_id, owner, day, number, *values in fetch_rows(computed.union(past, all=True)):
        yield list_id, owner, HistoryEntry(day, number or 1, not number, *values)


def _precedence(rating: int | None, owner: int, player: Player) -> tuple[bool, bool]:
    """Prefer an entry with a rating, and then the player's own to that of a merged record."""
    return rating is not None, owner == player.pk
