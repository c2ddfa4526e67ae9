"""Store a large value without the copies that Django would make of it."""

from django.db import connection, transaction
from django.db.models import Model

LARGE_BYTES = 1_000_000


def save_with_bytes(record: Model, field: str, value: bytes) -> None:
    """Save the record with that value, which as SQL text would take nine times its size."""
    if connection.vendor != "postgresql" or len(value) <= LARGE_BYTES:
        setattr(record, field, value)
        record.save()
        return
    import psycopg

    table, column = map(connection.ops.quote_name, (record._meta.db_table, field))
    with transaction.atomic(), connection.wrap_database_errors:
        setattr(record, field, b"")
        record.save()
        with psycopg.Cursor(connection.connection) as cursor:
            cursor.execute(f"UPDATE {table} SET {column} = %b WHERE id = %s", [value, record.pk])
    setattr(record, field, value)
