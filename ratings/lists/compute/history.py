"""The lists that came before a rating date."""

from collections.abc import Collection
from dataclasses import dataclass
from datetime import date

from ratings.engine.columns import Ints, Standings
from ratings.engine.rule_set import RuleSet
from ratings.lists.compute.entries import read_standings
from ratings.lists.compute.fetching import locate
from ratings.lists.dates import editions_from_opening
from ratings.lists.models import Edition, RatingList


@dataclass(frozen=True)
class Snapshot:
    date: date
    rules: RuleSet
    players: Ints
    standings: Standings

    def standings_for(self, players: Ints) -> Standings:
        """Return a row for each of these sorted player ids, blank for those it does not have."""
        rows, found = locate(players, self.players)
        return self.standings.take(found).spread(rows[found], len(players))


class History:
    """Reads a list's earlier editions. A recomputed one replaces the published one."""

    def __init__(self, rating_list: RatingList, only: Collection[int] | None = None) -> None:
        self.rating_list = rating_list
        self.only = only
        self._editions = {
            edition.rating_date.date: edition for edition in editions_from_opening(rating_list)
        }
        self._snapshots: dict[date, Snapshot] = {}

    def editions(self) -> list[Edition]:
        return list(self._editions.values())

    def previous(self, day: date) -> Snapshot | None:
        earlier = self._dates_before(day)
        return self._on(earlier[-1]) if earlier else None

    def in_force_between(self, first_day: date, day: date) -> list[Snapshot]:
        """Return the lists from the one in force on `first_day` to the last before `day`."""
        earlier = self._dates_before(day)
        start = max((other for other in earlier if other <= first_day), default=date.min)
        return [self._on(other) for other in earlier if other >= start]

    def remember(self, snapshot: Snapshot) -> None:
        self._snapshots[snapshot.date] = snapshot

    def _dates_before(self, day: date) -> list[date]:
        return sorted(other for other in {*self._editions, *self._snapshots} if other < day)

    def _on(self, day: date) -> Snapshot:
        if day not in self._snapshots:
            edition = self._editions[day]
            self.remember(Snapshot(day, edition.rules(), *read_standings(edition, self.only)))
        return self._snapshots[day]
