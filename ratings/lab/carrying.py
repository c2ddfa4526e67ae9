"""Carry a replay's standings from one list to the next, following the published merges.

A merge is read from the editions, since today's records may have merged further or undone it.
"""

from collections.abc import Mapping
from dataclasses import dataclass

import numpy as np

from ratings.engine.columns import NO_RATING, Standings
from ratings.lists.compute.fetching import locate
from ratings.lists.compute.history import Snapshot
from ratings.lists.compute.inputs import Inputs


@dataclass(frozen=True)
class Carrier:
    """Brings earlier standings into the rows of one edition."""

    read: Inputs
    survivors: Mapping[int, int]
    """For each record that has vanished so far, who took over its standing."""
    from_elsewhere: list[int]
    """The rows whose published standing came from no earlier list."""

    @classmethod
    def to(cls, read: Inputs, last: Snapshot | None, survivors: Mapping[int, int]) -> "Carrier":
        """Compare an edition's inputs with the `last` published list, and note the merges."""
        if last is None:
            return cls(read, survivors, [])
        carried = last.standings_for(read.players).columns()
        differs = np.any([c != carried[name] for name, c in read.before.columns().items()], axis=0)
        if not differs.any():
            return cls(read, survivors, [])
        gone = np.flatnonzero(~locate(read.players, last.players)[1]).tolist()
        owners = {_figures(last.standings, row): int(last.players[row]) for row in gone}
        merged, unexplained = dict(survivors), []
        for row in np.flatnonzero(differs).tolist():
            if record := owners.get(_figures(read.before, row)):
                merged[record] = int(read.players[row])
            else:
                unexplained.append(row)
        return cls(read, merged, unexplained)

    def in_rows(self, snapshot: Snapshot) -> Standings:
        """Return an earlier list's standings in this edition's row order."""
        players = self.read.players
        standings = snapshot.standings_for(players)
        records = np.array(list(self.survivors), np.int32)
        sources, had = locate(snapshot.players, records)
        targets, has = locate(players, np.array(list(self.survivors.values()), np.int32))
        _, still_there = locate(players, records)
        moves = had & has & ~still_there & (standings.rating[targets] == NO_RATING)
        standings.put(targets[moves], snapshot.standings, sources[moves])
        return standings

    def before(self, previous: Snapshot) -> Standings:
        standings = self.in_rows(previous)
        standings.put(self.from_elsewhere, self.read.before, self.from_elsewhere)
        return standings


def _figures(standings: Standings, row: int) -> tuple[object, ...]:
    return tuple(column[row] for column in standings.columns().values())
