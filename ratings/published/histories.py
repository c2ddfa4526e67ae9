"""A player's entries through the years."""

from collections import defaultdict
from collections.abc import Sequence
from datetime import date
from typing import NamedTuple

from django.db.models import QuerySet

from ratings.lists.models import Entry, RatingDate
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


def own_last(entries: QuerySet[Entry], player: Player) -> list[Entry]:
    """Of one edition's entries for a player's records, the last is the one that speaks for them."""
    return sorted(entries, key=lambda entry: _precedence(entry.rating, entry.player_id, player))


def histories(player: Player) -> dict[int, list[HistoryEntry]]:
    """By the key of each rating list, oldest first. A list approved early is among them."""
    entries = Entry.objects.filter(
        player__in=records_of(player), edition__in=RatingDate.objects.values("current")
    )
    rows = entries.values_list(
        *("edition__rating_date__rating_list", "player", "edition__rating_date__date"),
        *("edition__number", "pk", *HistoryEntry._fields[3:]),
    )
    found = [(list_key, owner, HistoryEntry(*values)) for list_key, owner, *values in rows]
    found.sort(key=lambda row: (row[2].day, _precedence(row[2].rating, row[1], player)))
    by_day: dict[int, dict[date, HistoryEntry]] = defaultdict(dict)
    for list_key, _owner, published in found:
        by_day[list_key][published.day] = published
    return {list_key: list(days.values()) for list_key, days in by_day.items()}


def in_force(history: Sequence[HistoryEntry], day: date) -> HistoryEntry | None:
    return next((published for published in reversed(history) if published.day <= day), None)


def _precedence(rating: int | None, owner: int, player: Player) -> tuple[bool, bool]:
    """A merged record's entry stands in where the player's own has no rating."""
    return rating is not None, owner == player.pk
