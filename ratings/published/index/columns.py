"""Builds and stores the columns of a long edition's index, and knows when they are out of date.

An edition holds nothing personal, so no index of the database spans both it and its players.
"""

import logging
from collections import defaultdict
from collections.abc import Collection
from contextlib import suppress
from hashlib import sha256
from itertools import chain, count
from typing import Any, NamedTuple

import numpy as np
from django.db import OperationalError
from django.db.models import QuerySet
from numpy.typing import NDArray

from ratings.base.bulk import fetch_batches, fetch_fixed
from ratings.base.locks import try_lock, write_without_waiting
from ratings.base.models import Change
from ratings.lists.in_force import latest_edition, official_edition
from ratings.lists.models import Edition, RatingList
from ratings.lists.models.entry import CHANGE_OR_ZERO
from ratings.players.models import Player
from ratings.players.privacy import is_public
from ratings.published.models import IndexColumn
from ratings.web.caching import LATEST_CHANGES

logger = logging.getLogger(__name__)

MOST_WITHOUT_INDEX = 20_000
MOST_OLDER_EDITIONS = 5
"""How many indexes are kept besides those of the lists in force."""
OF_PLAYERS = {"sex": "sex", "age": "birth_year", "federation": "federation"}
OF_ENTRIES = {"region": "club", "class": "rating_class", "status": "status"}
FIELDS = OF_PLAYERS | OF_ENTRIES
"""By filter, the field that it tests."""


class Column(NamedTuple):
    """A filter's or an order's column. Rows count from 0, in the order of the list."""

    numbers: NDArray[Any]
    """A filter's has each row's place in `values`, or one past them. An order's has its rows."""
    values: list[Any]


def has_index(edition: Edition) -> bool:
    return edition.totals["members"] > MOST_WITHOUT_INDEX


def stored_columns(edition: Edition, names: Collection[str]) -> dict[str, Column]:
    """Return those columns, or none if a player has changed since they were built."""
    stored = IndexColumn.objects.filter(edition=edition, version=_version(edition), name__in=names)
    rows = stored.values_list("name", "number_type", "numbers", "values")
    return {name: Column(np.frombuffer(data, kind), values) for name, kind, data, values in rows}


def new_columns(edition: Edition) -> dict[str, Column]:
    """Build and store every column, or return none while another index is being built."""
    # A full disk has no room for the lock.
    with suppress(OSError), try_lock("list-index") as is_ours:
        if is_ours:
            version = _version(edition)
            _store(edition, version, columns := _built(edition))
            return columns
    return {}


def index_long_lists() -> None:
    """Index the lists in force before a reader has to, and drop what is out of date."""
    current = {
        edition
        for rating_list in RatingList.objects.all()
        for edition in (official_edition(rating_list), latest_edition(rating_list))
        if edition and has_index(edition)
    }
    newest_first = IndexColumn.objects.filter(name="name").order_by("-pk")
    stored = dict(newest_first.values_list("edition", "version"))
    editions = Edition.objects.defer("legend").in_bulk(stored)
    fresh = [key for key in stored if key in editions and stored[key] == _version(editions[key])]
    older = [key for key in fresh if editions[key] not in current]
    for key in {*stored} - {*fresh} | {*older[MOST_OLDER_EDITIONS:]}:
        IndexColumn.objects.filter(edition=key, version=stored[key]).delete()
    for edition in current:
        if edition.pk not in fresh:
            new_columns(edition)


def _version(edition: Edition) -> str:
    """Return a hash that changes with any player. Take it before reading them."""
    return sha256(f"{edition.computed_at} {fetch_fixed(_player_changes)}".encode()).hexdigest()


def _player_changes() -> QuerySet[Change, Any]:
    changes = Change.objects.filter(subject_type="players.player")
    return changes.values_list("pk", "at")[:LATEST_CHANGES]


def _built(edition: Edition) -> dict[str, Column]:
    """Join the entries to the players here, which takes the database several times as long."""
    entries = edition.entries.filter(position__isnull=False)
    (positions, players, rises), of_entries = _read(
        entries, ["position", "player", CHANGE_OR_ZERO], OF_ENTRIES
    )
    (public,), of_players = _read(Player.objects.filter(is_public()), ["pk"], OF_PLAYERS)
    (by_name,), _ = _read(Player.objects.order_by("folded_name", "pk"), ["pk"], {})

    in_order = np.argsort(positions)
    players, rows = players[in_order], np.arange(len(players))
    is_shown = np.isin(players, public)
    row_of = np.full(by_name.max() + 1, -1)
    row_of[players[is_shown]] = rows[is_shown]
    named = row_of[by_name]
    columns = {
        "name": _packed(named[named >= 0], []),
        "change": _packed(np.lexsort((-rows, rises[in_order])), []),
    }
    for name, (numbers, values) in of_entries.items():
        shown = is_shown | (name != "region")  # An anonymous player has no club in public.
        columns[name] = _packed(np.where(shown, numbers[in_order], len(values)), values)
    for name, (numbers, values) in of_players.items():
        by_player = np.full(len(row_of), len(values))
        by_player[public] = numbers
        columns[name] = _packed(by_player[players], values)
    return columns


def _read(
    rows: QuerySet[Any], integers: list[Any], fields: dict[str, str]
) -> tuple[NDArray[Any], dict[str, Column]]:
    """Read some integers as they are, and each field as numbers for its distinct values."""
    places: list[dict[Any, int]] = [defaultdict(count().__next__) for _ in fields]
    width, parts = len(integers) + len(fields), [np.empty(0, np.int32)]
    for batch in fetch_batches(rows.values_list(*integers, *fields.values())):
        cells = list(chain.from_iterable(batch))
        for at, place_of in enumerate(places, len(integers)):
            cells[at::width] = map(place_of.__getitem__, cells[at::width])
        parts.append(np.array(cells, np.int32))
    plain, numbered = np.split(np.concatenate(parts).reshape(-1, width).T, [len(integers)])
    return plain, dict(zip(fields, map(Column, numbered, map(list, places)), strict=True))


def _packed(numbers: NDArray[Any], values: list[Any]) -> Column:
    return Column(numbers.astype(np.min_scalar_type(numbers.max(initial=0))), values)


def _store(edition: Edition, version: str, columns: dict[str, Column]) -> None:
    try:
        with write_without_waiting():
            IndexColumn.objects.filter(edition=edition).delete()
            IndexColumn.objects.bulk_create(
                IndexColumn(
                    edition=edition,
                    version=version,
                    name=name,
                    values=values,
                    number_type=numbers.dtype.str,
                    numbers=numbers.tobytes(),
                )
                for name, (numbers, values) in columns.items()
            )
    except OperationalError as error:
        logger.info("The index of edition %s is not stored: %s", edition.pk, error)
