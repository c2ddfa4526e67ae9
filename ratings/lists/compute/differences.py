"""What a correction changes, player by player."""

from typing import NamedTuple

import numpy as np

from ratings.engine.arithmetic import divide_half_up
from ratings.engine.columns import MILLION, Ints
from ratings.lists.compute.entries import Entries
from ratings.lists.compute.fetching import locate
from ratings.lists.models import Edition


class EntryFigures(NamedTuple):
    rating: int | None
    games: int
    rating_class: str
    listed: bool
    club: int | None
    deviation: int | None = None
    """In millionths, rounded to whole points."""


class EntryDifference(NamedTuple):
    """One player's figures in two editions. A change of rank alone is no difference."""

    player: int
    old: EntryFigures | None
    new: EntryFigures | None
    """None where the player has no entry."""

    @property
    def rating_change(self) -> int | None:
        """The new rating minus the old, or None if either is missing."""
        if self.old and self.new and self.old.rating and self.new.rating:
            return self.new.rating - self.old.rating
        return None


def differences(edition: Edition) -> list[EntryDifference]:
    """Compare an edition with the one that it corrects, with the largest change first."""
    earlier = edition.rating_date.editions.filter(number=edition.number - 1).first()
    if earlier is None:
        return []
    return compare(Entries.read(earlier, sheets=False), Entries.read(edition, sheets=False))


def compare(old: Entries, new: Entries, *, deviations: bool = True) -> list[EntryDifference]:
    """Without `deviations`, one that has only grown with time is no difference."""
    players = np.union1d(old.places.player, new.places.player).astype(np.int32)
    old_rows, in_old = locate(old.places.player, players)
    new_rows, in_new = locate(new.places.player, players)
    both = in_old & in_new
    differs = ~both
    columns = list(zip(_shown(old), _shown(new), strict=True))
    for before, after in columns if deviations else columns[:-1]:
        differs[both] |= before[old_rows[both]] != after[new_rows[both]]
    changed = players[differs]
    found = map(EntryDifference, changed.tolist(), _figures(old, changed), _figures(new, changed))
    return sorted(found, key=lambda difference: -abs(difference.rating_change or 0))


def _shown(entries: Entries) -> list[np.ndarray]:
    standings, places = entries.standings, entries.places
    listed = places.position > 0
    whole = divide_half_up(standings.deviation, MILLION) * MILLION
    return [standings.rating, standings.games, standings.rating_class, listed, places.club, whole]


def _figures(entries: Entries, players: Ints) -> list[EntryFigures | None]:
    rows, found = locate(entries.places.player, players)
    values = zip(*(column[rows[found]].tolist() for column in _shown(entries)), strict=True)
    figures = (
        EntryFigures(rating or None, games, rating_class, listed, club or None, deviation or None)
        for rating, games, rating_class, listed, club, deviation in values
    )
    return [next(figures) if has_entry else None for has_entry in found]
