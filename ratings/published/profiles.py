"""What the pages about a player have in common, and the rows of a search."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from datetime import date
from typing import NamedTuple

from django.utils import timezone

from ratings.lists.models import RatingList
from ratings.players.models import Club, Membership, Player
from ratings.players.privacy import Shown, shown
from ratings.published.histories import (
    HistoryEntry,
    entry_in,
    in_force,
    joined_up,
    last_by,
    stored_entries,
)
from ratings.published.lookups import all_lists
from ratings.published.published_list import list_in_force


class OfficialRating(NamedTuple):
    rating_list: RatingList
    official: HistoryEntry | None
    early: HistoryEntry | None
    """The entry on a list that was approved ahead of its date."""
    last: HistoryEntry | None
    """The official entry or, for someone who has left the lists, their last one."""


class Affiliation(NamedTuple):
    is_member: bool
    club: Club | None


class SearchRow(NamedTuple):
    player: Shown
    membership: Membership | None
    rating: int | None = None
    rating_list: RatingList | None = None
    deviation: int | None = None


@dataclass(frozen=True)
class Profile:
    shown: Shown
    membership: Membership | None
    lists: list[RatingList]
    """Every list, beginning with those on which the player has a rating or games."""
    entries: dict[int, list[HistoryEntry]]
    """By list id, as they are stored."""
    _histories: dict[int, list[HistoryEntry]] = field(default_factory=dict)

    @classmethod
    def of(cls, player: Player) -> "Profile":
        found = stored_entries(player)
        lists = sorted(all_lists(), key=lambda each: not _takes_part(found.get(each.pk, [])))
        return cls(shown(player), current_memberships([player]).get(player.pk), lists, found)

    def entries_on(self, rating_list: RatingList) -> list[HistoryEntry]:
        return self.entries.get(rating_list.pk, [])

    def history_on(self, rating_list: RatingList) -> list[HistoryEntry]:
        if rating_list.pk not in self._histories:
            self._histories[rating_list.pk] = joined_up(self.entries_on(rating_list), rating_list)
        return self._histories[rating_list.pk]

    def own_lists(self) -> list[RatingList]:
        return [each for each in self.lists if _takes_part(self.entries_on(each))] or self.lists[:1]

    def standings(self, day: date) -> list[OfficialRating]:
        standings = []
        for rating_list in self.own_lists():
            history = self.history_on(rating_list)
            early = next((published for published in history if published.day > day), None)
            standings.append(
                OfficialRating(rating_list, in_force(history, day), early, last_by(history, day))
            )
        return standings


def search_rows(players: Sequence[Player]) -> list[SearchRow]:
    """Give each player their club, and their official rating on the first list that has one."""
    if not players:
        return []
    ratings = {}
    for published in filter(None, map(list_in_force, reversed(all_lists()))):
        entries = published.entries.filter(player__in=players, rating__isnull=False)
        for player, rating, deviation in entries.values_list("player", "rating", "deviation"):
            ratings[player] = rating, published.rating_list, deviation
    memberships = current_memberships(players)
    return [
        SearchRow(shown(player), memberships.get(player.pk), *ratings.get(player.pk, ()))
        for player in players
    ]


def affiliation_on(player: Player, day: date, rating_list: RatingList | None) -> Affiliation:
    """Tell where a player belonged on a day, as a club's page does: a past list has the say."""
    published = list_in_force(rating_list, day) if rating_list else None
    if published and published.is_past:
        entry = entry_in(published, player)
        return Affiliation(True, entry.club) if entry and entry.listed else Affiliation(False, None)
    membership = Membership.objects.on(day).filter(player=player).first()
    return Affiliation(membership is not None, membership.club if membership else None)


def current_memberships(players: Sequence[Player]) -> dict[int, Membership]:
    current = Membership.objects.on(timezone.localdate()).filter(player__in=players)
    return {membership.player_id: membership for membership in current.select_related("club")}


def _takes_part(history: list[HistoryEntry]) -> bool:
    return any(published.rating or published.games for published in history)
