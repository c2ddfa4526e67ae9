"""Bulk reads and writes through the database driver, since ORM objects would be too slow."""

from collections.abc import Callable, Hashable, Iterable, Iterator, Sequence
from functools import lru_cache
from itertools import chain, islice
from typing import Any, TypeVar

from django.core.exceptions import EmptyResultSet
from django.db import connection
from django.db.models import Model, QuerySet

from ratings.base.progress import count_rows

T = TypeVar("T")
M = TypeVar("M", bound=Model)
ROWS_AT_ONCE, ROWS_IN_A_STATEMENT = 2_000, 100
BATCH = 20_000
"""Also within SQLite's limit of 32,766 parameters, for `IN` lists."""


def batches(items: Iterable[T], size: int = BATCH) -> Iterator[list[T]]:
    remaining = iter(items)
    while batch := list(islice(remaining, size)):
        yield batch


def rows_where(values: QuerySet[Any, Any], field: str, wanted: Iterable[Any]) -> Iterator[Any]:
    """Filter a `values_list` by any number of values, in batches."""
    for batch in batches(wanted):
        yield from values.filter(**{f"{field}__in": batch})


def insert_rows(model: type[Model], fields: Sequence[str], rows: Iterable[Sequence[Any]]) -> None:
    """Insert with COPY, or plainly on SQLite. Call it within a transaction.

    Give every field without a database default. Values go to the driver as they are, so pass a
    datetime through `stored_time`.
    """
    table = connection.ops.quote_name(model._meta.db_table)
    columns = ", ".join(_column(model, name) for name in fields)
    with connection.cursor() as cursor, connection.wrap_database_errors:
        if connection.vendor == "postgresql":
            with cursor.cursor.copy(f"COPY {table} ({columns}) FROM STDIN") as copy:
                for batch in _counted(rows):
                    for row in batch:
                        copy.write_row(row)
            _refresh_statistics(cursor.cursor, model)
        else:
            # OR FAIL leaves undoing to the transaction, and so spares each statement its journal.
            insert = f"INSERT OR FAIL INTO {table} ({columns}) VALUES "
            row = f"({', '.join('?' * len(fields))})"
            for batch in _counted(rows, ROWS_IN_A_STATEMENT):
                statement = insert + ", ".join([row] * len(batch))
                connection.connection.execute(statement, list(chain.from_iterable(batch)))


def update_rows(model: type[Model], fields: Sequence[str], rows: Iterable[Sequence[Any]]) -> None:
    """Update many rows. Each holds the fields' new values, and then its primary key."""
    table = connection.ops.quote_name(model._meta.db_table)
    changes = ", ".join(f"{_column(model, name)} = %s" for name in fields)
    with connection.cursor() as cursor:
        for batch in _counted(rows):
            cursor.executemany(f"UPDATE {table} SET {changes} WHERE id = %s", batch)


def fetch_batches(values: QuerySet[Any, Any]) -> Iterator[list[tuple[Any, ...]]]:
    """Yield the rows of a `values_list` in batches, unconverted, as the driver gives them."""
    try:
        sql, parameters = values.query.sql_with_params()
    except EmptyResultSet:
        return
    with connection.cursor() as cursor:
        cursor.execute(sql, parameters)
        while rows := cursor.fetchmany(BATCH):
            count_rows(len(rows))
            yield rows


def fetch_rows(values: QuerySet[Any, Any]) -> Iterator[tuple[Any, ...]]:
    return chain.from_iterable(fetch_batches(values))


def fetch_fixed(
    values: Callable[..., QuerySet[Any, Any]], *keys: Hashable
) -> list[tuple[Any, ...]]:
    """Fetch a `values_list` whose query depends on `keys` alone, compiling its SQL only once."""
    with connection.cursor() as cursor:
        cursor.execute(*_sql_of(values, *keys))
        return cursor.fetchall()


def fixed_records(model: type[M], rows: Callable[..., QuerySet[M]], *keys: Hashable) -> list[M]:
    """As `fetch_fixed`, for records. It does not follow `select_related`."""
    return list(model._default_manager.raw(*_sql_of(rows, *keys)))


@lru_cache(maxsize=512)
def _sql_of(values: Callable[..., QuerySet[Any, Any]], *keys: Hashable) -> tuple[str, Any]:
    return values(*keys).query.sql_with_params()


def distinct_texts(model: type[Model], field: str, *unless: str) -> list[str]:
    """Return the few values of an indexed field, in rows that have none of those flags.

    It jumps from each value to the next in the index, where DISTINCT would read every row.
    """
    column, table = _column(model, field), connection.ops.quote_name(model._meta.db_table)
    wanted = " AND ".join(["TRUE", *(f"NOT {_column(model, flag)}" for flag in unless)])
    first = f"SELECT {column} FROM {table} WHERE {wanted} {{}} ORDER BY {column} LIMIT 1"
    with connection.cursor() as cursor:
        cursor.execute(
            f"WITH RECURSIVE found(value) AS (SELECT ({first.format('')}) UNION ALL "
            f"SELECT ({first.format(f'AND {column} > value')}) FROM found WHERE value IS NOT NULL) "
            "SELECT value FROM found WHERE value IS NOT NULL"
        )
        return [value for (value,) in cursor.fetchall()]


def stored_time(moment: Any) -> Any:
    return connection.ops.adapt_datetimefield_value(moment)


def _refresh_statistics(cursor: Any, model: type[Model]) -> None:
    """ANALYZE the table and those that it refers to, each time one has doubled in size.

    Autovacuum comes a minute later at best, and cannot see into a transaction. Until then
    PostgreSQL takes a table for empty, and may scan it once for each row of another.
    """
    targets = (field.related_model for field in model._meta.fields)
    tables = [each._meta.db_table for each in {model, *targets} if isinstance(each, type)]
    cursor.execute(
        "SELECT oid::regclass::text FROM pg_class WHERE oid = ANY(%s::regclass[]) "
        "AND pg_relation_size(oid) / 8192 > 2 * relpages + 1",
        [tables],
    )
    if grown := [table for (table,) in cursor.fetchall()]:
        cursor.execute(f"ANALYZE (SKIP_LOCKED) {', '.join(grown)}")


def _counted(rows: Iterable[T], size: int = ROWS_AT_ONCE) -> Iterator[list[T]]:
    for batch in batches(rows, size):
        yield batch
        count_rows(len(batch))


def _column(model: type[Model], name: str) -> str:
    return connection.ops.quote_name(model._meta.get_field(name).column)  # type: ignore[union-attr,arg-type]
