"""The last id that each table gave out.

A restored database must not give out the id of a deleted row again: the log, links in mail and
the search for erased names would take the new row for the old one.
"""

from collections.abc import Mapping

from django.db import connection, transaction
from django.db.models import Model

SEQUENCE = "pg_get_serial_sequence(%s, %s)"


def last_ids(models: list[type[Model]]) -> dict[str, int]:
    found = {}
    with connection.cursor() as cursor:
        for table, column in _counted(models).items():
            if connection.vendor == "postgresql":
                cursor.execute(f"SELECT pg_sequence_last_value({SEQUENCE})", [table, column])
            else:
                cursor.execute("SELECT max(seq) FROM sqlite_sequence WHERE name = %s", [table])
            found[table] = cursor.fetchone()[0] or 0
    return found


@transaction.atomic
def count_on_from(ids: Mapping[str, int], models: list[type[Model]]) -> None:
    columns = _counted(models)
    with connection.cursor() as cursor:
        for table, reached in last_ids(models).items():
            if (last := ids.get(table, 0)) <= reached:
                continue
            if connection.vendor == "postgresql":
                cursor.execute(f"SELECT setval({SEQUENCE}, %s)", [table, columns[table], last])
            else:
                cursor.execute("DELETE FROM sqlite_sequence WHERE name = %s", [table])
                cursor.execute("INSERT INTO sqlite_sequence VALUES (%s, %s)", [table, last])


def _counted(models: list[type[Model]]) -> dict[str, str]:
    """Return the id column of each table that numbers its own rows."""
    return {
        model._meta.db_table: field.attname for model in models if (field := model._meta.auto_field)
    }
