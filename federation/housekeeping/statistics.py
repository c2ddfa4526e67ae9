"""Keeping SQLite's statistics fresh. PostgreSQL sees to its own.

`PRAGMA optimize` will not do: before SQLite 3.46 it knows only the tables that its connection read.
"""

from typing import Any

from django.db import connection

FEWEST_ROWS = 25
"""The statistics of a smaller table would mislead the import that fills it."""


def refresh_statistics() -> None:
    """Analyse each table that has doubled since its last time, holding writers up only then."""
    if connection.vendor != "sqlite":
        return
    with connection.cursor() as cursor:
        known = _rows_when_analysed(cursor)
        for table in connection.introspection.django_table_names(only_existing=True):
            name, enough = (
                connection.ops.quote_name(table),
                max(2 * known.get(table, 0), FEWEST_ROWS),
            )
            # The highest id is found at once, and spares most tables the count.
            if all(
                cursor.execute(f"SELECT coalesce({size}, 0) FROM {name}").fetchone()[0] >= enough
                for size in ("max(rowid)", "count(*)")
            ):
                cursor.execute(f"ANALYZE {name}")


def _rows_when_analysed(cursor: Any) -> dict[str, int]:
    if not cursor.execute("SELECT 1 FROM sqlite_master WHERE name = 'sqlite_stat1'").fetchone():
        return {}
    cursor.execute("SELECT tbl, max(CAST(stat AS INTEGER)) FROM sqlite_stat1 GROUP BY tbl")
    return dict(cursor.fetchall())
