"""Carry a replay's standings from one list to the next, following the published merges.

A merge is read from the editions, since today's records may have merged further or undone it.
"""

import numpy as np

from ratings.engine.columns import NO_RATING, Standings
from ratings.lists.compute.fetching import locate
from ratings.lists.compute.history import Snapshot
from ratings.lists.compute.inputs import Inputs


class Carrier:
    def __init__(self) -> None:
        self._last: Snapshot | None = None
        self._survivors: dict[int, int] = {}

    def advance(self, read: Inputs, published: Snapshot) -> None:
        """Move on to the next edition, given its inputs and its published standings."""
        self._read = read
        self._from_elsewhere = self._find_merges(self._last) if self._last else []
        self._last = published

    def in_rows(self, snapshot: Snapshot) -> Standings:
        """Return an earlier list's standings in this edition's row order."""
        players = self._read.players
        standings = snapshot.standings_for(players)
        records = np.array(list(self._survivors), np.int32)
        sources, had = locate(snapshot.players, records)
        targets, has = locate(players, np.array(list(self._survivors.values()), np.int32))
        _, still_there = locate(players, records)
        moves = had & has & ~still_there & (standings.rating[targets] == NO_RATING)
        standings.put(targets[moves], snapshot.standings, sources[moves])
        return standings

    def before(self, previous: Snapshot) -> Standings:
        standings = self.in_rows(previous)
        standings.put(self._from_elsewhere, self._read.before, self._from_elsewhere)
        return standings

    def _find_merges(self, last: Snapshot) -> list[int]:
        """Note who took over a vanished record's standing. Return the unexplained rows."""
        read = self._read
        carried = last.standings_for(read.players).columns()
        differs = np.any([c != carried[name] for name, c in read.before.columns().items()], axis=0)
        if not differs.any():
            return []
        gone = np.flatnonzero(~locate(read.players, last.players)[1]).tolist()
        owners = {_figures(last.standings, row): int(last.players[row]) for row in gone}
        unexplained = []
        for row in np.flatnonzero(differs).tolist():
            if record := owners.get(_figures(read.before, row)):
                self._survivors[record] = int(read.players[row])
            else:
                unexplained.append(row)
        return unexplained


def _figures(standings: Standings, row: int) -> tuple[object, ...]:
    return tuple(column[row] for column in standings.columns().values())
