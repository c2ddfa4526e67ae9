"""Query results as NumPy columns."""

from itertools import chain
from typing import Any

import numpy as np
from django.db.models import F, Func, IntegerField, QuerySet

from ratings.base.bulk import fetch_batches
from ratings.engine.columns import Flags, Ints


class OrZero(Func):
    template = "COALESCE(%(expressions)s, 0)"
    output_field = IntegerField()


class Ordinal(Func):
    """A date as `date.toordinal()` gives it, or 0."""

    template = "COALESCE(%(expressions)s - DATE '0001-01-01' + 1, 0)"
    output_field = IntegerField()

    def as_sqlite(self, compiler: Any, connection: Any, **extra: Any) -> Any:
        template = "COALESCE(CAST(julianday(%(expressions)s) - 1721424.5 AS INTEGER), 0)"
        return self.as_sql(compiler, connection, template=template, **extra)


def fetch_ints(rows: QuerySet[Any], *columns: str | Func) -> list[Ints]:
    values = rows.values_list(*(F(name) if isinstance(name, str) else name for name in columns))
    parts = [
        np.fromiter(chain.from_iterable(batch), np.int32, len(batch) * len(columns))
        for batch in fetch_batches(values)
    ]
    table = np.concatenate([np.empty(0, np.int32), *parts]).reshape(-1, len(columns))
    return [np.ascontiguousarray(column) for column in table.T]


def locate(ids: Ints, wanted: Ints) -> tuple[Ints, Flags]:
    """Return the index of each wanted id among the sorted `ids`, and whether it is there."""
    if not len(ids):
        return np.zeros(len(wanted), np.int32), np.zeros(len(wanted), np.bool_)
    rows = np.minimum(np.searchsorted(ids, wanted), len(ids) - 1).astype(np.int32)
    return rows, ids[rows] == wanted


def column_for(ids: Ints, owners: Ints, values: Any) -> Ints:
    """Return the value for each of the sorted `ids`, or 0. Of several for one id, the last wins."""
    rows, found = locate(ids, owners)
    column = np.zeros(len(ids), np.int32)
    column[rows[found]] = np.broadcast_to(values, len(owners))[found]
    return column
