"""A player's entries through the years."""

from collections import defaultdict
from collections.abc import Sequence
from datetime import date
from typing import NamedTuple

from ratings.lists.models import Edition, Entry, RatingDate
from ratings.players.merged_records import records_of
from ratings.players.models import Player


class HistoryEntry(NamedTuple):
    """An entry in the current edition of a rating date."""

    day: date
    edition_number: int
    entry: int
    rating: int | None
    change: int | None
    rank: int | None
    rating_class: str
    games: int
    period_games: int
    status: int
    position: int | None

    @property
    def status_label(self) -> str:
        return str(Entry.Status(self.status).label)


def entry_in(edition: Edition, player: Player) -> Entry | None:
    """Return the player's entry, or the best one if their merged records have several."""
    entries = edition.entries.filter(player__in=records_of(player))
    return max(entries, key=lambda e: _precedence(e.rating, e.player_id, player), default=None)


def histories(player: Player) -> dict[int, list[HistoryEntry]]:
    """Return the player's entries by list id, oldest first, including lists approved early."""
    entries = Entry.objects.filter(
        player__in=records_of(player), edition__in=RatingDate.objects.values("current")
    )
    rows = entries.values_list(
        *("edition__rating_date__rating_list", "player", "edition__rating_date__date"),
        *("edition__number", "pk", *HistoryEntry._fields[3:]),
    )
    found = [(list_id, owner, HistoryEntry(*values)) for list_id, owner, *values in rows]
    found.sort(key=lambda row: (row[2].day, _precedence(row[2].rating, row[1], player)))
    by_day: dict[int, dict[date, HistoryEntry]] = defaultdict(dict)
    for list_id, _owner, published in found:
        by_day[list_id][published.day] = published
    return {list_id: list(days.values()) for list_id, days in by_day.items()}


def in_force(history: Sequence[HistoryEntry], day: date) -> HistoryEntry | None:
    return next((published for published in reversed(history) if published.day <= day), None)


def _precedence(rating: int | None, owner: int, player: Player) -> tuple[bool, bool]:
    """Prefer an entry with a rating, and then the player's own to that of a merged record."""
    return rating is not None, owner == player.pk
