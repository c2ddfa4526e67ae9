"""The lists that came before a rating date."""

from collections.abc import Collection
from dataclasses import dataclass
from datetime import date, timedelta

from ratings.engine.columns import Ints, Standings
from ratings.engine.rule_set import RuleSet
from ratings.lists.compute.entries import read_standings
from ratings.lists.compute.fetching import locate
from ratings.lists.models import Edition, RatingList
from ratings.lists.openings import editions_from_opening, opening_edition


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
        self._opening = opening_edition(rating_list)
        self._snapshots: dict[date, Snapshot] = {}
        self._editions: dict[date, Edition] = {}

    def editions(self) -> list[Edition]:
        return editions_from_opening(self.rating_list)

    def previous(self, day: date) -> Snapshot | None:
        lists = self.in_force_between(day, day)
        return lists[-1] if lists else None

    def in_force_between(self, first_day: date, day: date) -> list[Snapshot]:
        """Return the lists from the one in force on `first_day` to the last before `day`."""
        self._load_editions(first_day, day)
        earlier = sorted(other for other in {*self._editions, *self._snapshots} if other < day)
        start = max((other for other in earlier if other <= first_day), default=date.min)
        return [self._on(other) for other in earlier if other >= start]

    def remember(self, snapshot: Snapshot) -> None:
        self._snapshots[snapshot.date] = snapshot

    def _load_editions(self, first_day: date, day: date) -> None:
        """Load only the editions that are needed, since a list can have thousands."""
        opened = self._opening.rating_date.date if self._opening else date.min
        dates = self.rating_list.dates.exclude(current=None).filter(date__gte=opened, date__lt=day)
        dates = dates.select_related("current").defer("current__legend", "current__totals")
        first = dates.filter(date__lte=first_day).last()
        later = dates.filter(date__gt=first_day) if first_day < day else []
        for each in [*later, first]:
            if each and each.current:
                self._editions.setdefault(each.date, each.current)
        if self._opening and day == opened:
            # A continuous list rates its opening day's games too, from the opening ratings.
            self._editions[day - timedelta(days=1)] = self._opening

    def _on(self, day: date) -> Snapshot:
        if day not in self._snapshots:
            edition = self._editions[day]
            self.remember(Snapshot(day, edition.rules(), *read_standings(edition, self.only)))
        return self._snapshots[day]
