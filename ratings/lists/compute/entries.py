"""An edition's entries as columns: to the database, back from it, and their digest."""

import hashlib
import json
from collections.abc import Collection, Iterator
from dataclasses import dataclass, fields
from datetime import date
from typing import Any

import numpy as np
from django.db.models import F, QuerySet
from django.db.models.functions import Coalesce

from ratings.base.bulk import BATCH, fetch_batches, insert_rows
from ratings.engine.columns import Columns, Ints, Standings
from ratings.engine.sheets import Sheet, unpack_sheet
from ratings.lists.compute.fetching import Ordinal, OrZero
from ratings.lists.models import Edition, Entry

NO_CHANGE = int(np.iinfo(np.int32).min)
"""The player has no rating on this list, or had none on the last."""
FORMAT_1_COLUMNS = (
    "change",
    "club",
    "games",
    "half_points",
    "last_played",
    "opponents_total",
    "peak_rating",
    "period_games",
    "player",
    "position",
    "rank",
    "rating",
    "rating_class",
    "state",
    "status",
)
"""What every digest hashes, in this order. Published editions depend on it: never change it."""
NOT_NUMBERS = ("rating_class", "state", "sheet")
NULL_AS = {
    "club": 0,
    "position": 0,
    "rank": 0,
    "change": NO_CHANGE,
    "rating": 0,
    "peak_rating": 0,
    "last_played": 0,
    "rating_fraction": 0,
    "deviation": 0,
    "volatility": 0,
}


@dataclass(frozen=True)
class Places(Columns):
    """What an entry has besides its standing and its sheet."""

    player: Ints
    club: Ints
    position: Ints
    rank: Ints
    change: Ints
    period_games: Ints


@dataclass(frozen=True)
class Entries:
    """An edition's entries, sorted by player id."""

    places: Places
    standings: Standings
    sheets: list[bytes]

    def columns(self) -> dict[str, Any]:
        return self.places.columns() | self.standings.columns()

    def digest(self) -> str:
        """Hash the columns of format 1, the sheets, and any later column that is in use.

        A later column that holds only its default is left out, so adding one changes no digest.
        """
        digest, columns = hashlib.sha256(), self.columns()
        for name in FORMAT_1_COLUMNS:
            digest.update(_as_bytes(columns.pop(name)))
        digest.update(np.fromiter(map(len, self.sheets), "<i4", len(self.sheets)).tobytes())
        for sheet in self.sheets:
            digest.update(sheet)
        defaults = self.places.build(1).columns() | self.standings.build(1).columns()
        for name, column in sorted(columns.items()):
            if (column != defaults[name]).any():
                digest.update(json.dumps(name).encode() + _as_bytes(column))
        return digest.hexdigest()

    def write(self, edition: Edition) -> None:
        insert_rows(Entry, ["edition", *self.columns(), "sheet"], self._rows(edition.pk))

    def _rows(self, edition_id: int) -> Iterator[tuple[Any, ...]]:
        """Yield the rows in list order, which most indexes follow and pages read."""
        columns, order = self.columns(), np.argsort(self.places.position, kind="stable")
        for start in range(0, len(order), BATCH):
            part = order[start : start + BATCH]
            sheets = [self.sheets[row] for row in part.tolist()]
            values = [stored_values(name, column[part]) for name, column in columns.items()]
            yield from zip([edition_id] * len(sheets), *values, sheets, strict=True)

    @classmethod
    def read(cls, edition: Edition, *, sheets: bool = True) -> "Entries":
        names = [column.name for column in (*fields(Places), *fields(Standings))]
        columns = read_columns(
            edition.entries.order_by("position"), [*names, "sheet"] if sheets else names
        )
        length = len(columns["player"])
        places = Places.build(length, **{c.name: columns.pop(c.name) for c in fields(Places)})
        blobs = [bytes(sheet) for sheet in columns.pop("sheet", [])]
        return cls(places, Standings.build(length, **columns), blobs)


def read_standings(edition: Edition, only: Collection[int] | None = None) -> tuple[Ints, Standings]:
    """Return the sorted player ids, and their standings."""
    entries = edition.entries.order_by("position")
    if only is not None:
        entries = edition.entries.filter(player__in=only)
    columns = read_columns(entries, ["player", *(column.name for column in fields(Standings))])
    players = columns.pop("player")
    return players, Standings.build(len(players), **columns)


def sheet_of(entry: Entry) -> Sheet:
    """Unpack an entry's sheet. An opponent is a player id, or minus a guest's participant id."""
    return unpack_sheet(entry.edition.legend, bytes(entry.sheet))


def _as_bytes(column: Any) -> bytes:
    if column.dtype == object:
        return json.dumps(column.tolist()).encode()
    return column.astype("<i4").tobytes()


def stored_values(name: str, column: Any) -> list[Any]:
    """Return an entry's column as the database takes it."""
    if name == "last_played":
        days, which = np.unique(column, return_inverse=True)
        texts = [date.fromordinal(day).isoformat() if day else None for day in days.tolist()]
        return np.array(texts, object)[which].tolist()
    if name in NULL_AS:
        values = column.astype(object)
        values[column == NULL_AS[name]] = None
        return values.tolist()
    return column.tolist()


def _selected(name: str) -> Any:
    if name == "last_played":
        return Ordinal(name)
    if name == "change":
        return Coalesce(name, NO_CHANGE)
    return OrZero(name) if name in NULL_AS else F(name)


def read_columns(entries: QuerySet[Any], names: list[str]) -> dict[str, Any]:
    """Fetch the named columns, sorted by player id."""
    kinds = {name: object if name in NOT_NUMBERS else np.int32 for name in names}
    parts: dict[str, list[Any]] = {name: [np.empty(0, kind)] for name, kind in kinds.items()}
    for batch in fetch_batches(entries.values_list(*map(_selected, names))):
        for name, values in zip(names, zip(*batch, strict=True), strict=True):
            parts[name].append(np.fromiter(values, kinds[name], len(values)))
    order = np.argsort(np.concatenate(parts["player"]))
    return {name: np.concatenate(column)[order] for name, column in parts.items()}
