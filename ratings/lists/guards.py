"""Database triggers that refuse any change to a published edition.

They are lifted around migrations, because SQLite rebuilds a table to alter it.
"""

from collections.abc import Iterator
from contextlib import contextmanager

from django.db.backends.base.base import BaseDatabaseWrapper

REFUSAL = "A published edition never changes. Publish a correction instead."
EDITIONS = "lists_edition"
PARTS = ["lists_entry", "lists_editionrecord"]
ROWS_TOUCHED = {"INSERT": ["NEW"], "UPDATE": ["OLD", "NEW"], "DELETE": ["OLD"]}
GUARDED = [(EDITIONS, "UPDATE"), (EDITIONS, "DELETE")] + [
    (table, action) for table in PARTS for action in ROWS_TOUCHED
]


def install_guards(connection: BaseDatabaseWrapper) -> None:
    if not {EDITIONS, *PARTS} <= set(connection.introspection.table_names()):
        return
    remove_guards(connection)
    statements = _for_postgresql if connection.vendor == "postgresql" else _for_sqlite
    with connection.cursor() as cursor:
        for table, action in GUARDED:
            for statement in statements(table, action):
                cursor.execute(statement)


def remove_guards(connection: BaseDatabaseWrapper) -> None:
    drop = "DROP TRIGGER IF EXISTS {}"
    if connection.vendor == "postgresql":
        drop = "DROP FUNCTION IF EXISTS {} CASCADE"
    with connection.cursor() as cursor:
        for table, action in GUARDED:
            cursor.execute(drop.format(_name(table, action)))


@contextmanager
def guards_lifted(connection: BaseDatabaseWrapper) -> Iterator[None]:
    """Remove the triggers for a while, so that a restore can write published editions."""
    remove_guards(connection)
    try:
        yield
    finally:
        install_guards(connection)


def _name(table: str, action: str) -> str:
    return f"guard_{table}_{action.lower()}"


def _published(ids: str) -> str:
    return f"EXISTS (SELECT 1 FROM {EDITIONS} WHERE published_at IS NOT NULL AND id IN ({ids}))"


def _for_sqlite(table: str, action: str) -> list[str]:
    if table == EDITIONS:
        condition = "OLD.published_at IS NOT NULL"
    else:
        condition = " OR ".join(
            f"(SELECT published_at FROM {EDITIONS} WHERE id = {row}.edition_id) IS NOT NULL"
            for row in ROWS_TOUCHED[action]
        )
    # Both refuse the row. ABORT also undoes the rows before it, for which SQLite copies pages.
    refuse = "FAIL" if action == "INSERT" else "ABORT"
    return [
        f"CREATE TRIGGER {_name(table, action)} BEFORE {action} ON {table} WHEN {condition} "
        f"BEGIN SELECT RAISE({refuse}, '{REFUSAL}'); END"
    ]


def _for_postgresql(table: str, action: str) -> list[str]:
    """Return a trigger that runs once for each statement, so that COPY keeps its speed."""
    name, rows = _name(table, action), ROWS_TOUCHED[action]
    if table == EDITIONS:
        condition = "EXISTS (SELECT 1 FROM OLD_rows WHERE published_at IS NOT NULL)"
    else:
        condition = _published(" UNION ".join(f"SELECT edition_id FROM {r}_rows" for r in rows))
    tables = " ".join(f"{row} TABLE AS {row}_rows" for row in rows)
    return [
        f"CREATE FUNCTION {name}() RETURNS trigger LANGUAGE plpgsql AS $$ BEGIN IF {condition} "
        f"THEN RAISE integrity_constraint_violation USING MESSAGE = '{REFUSAL}'; END IF; "
        "RETURN NULL; END $$",
        f"CREATE TRIGGER {name} AFTER {action} ON {table} REFERENCING {tables} "
        f"FOR EACH STATEMENT EXECUTE FUNCTION {name}()",
    ]
