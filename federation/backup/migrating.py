"""Changing the tables whole, or not at all.

Django commits each migration apart, and records some only after their commit. Killed between
the two, it leaves tables that it cannot migrate again.
"""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from django.db import connection, transaction

from ratings.base.locks import lock_records


@contextmanager
def one_transaction() -> Iterator[None]:
    """Run all migrations in it as one. Their executor must call `after_each_migration`."""
    # SQLite can stop checking foreign keys, as its migrations need, only outside a transaction.
    with connection.constraint_checks_disabled(), transaction.atomic():
        lock_records()  # A second `migrate` waits, and then finds nothing to do.
        yield


def after_each_migration(action: str, *details: Any) -> None:
    """Do the checks of a commit, since PostgreSQL alters no table for which any are pending."""
    if action.endswith("apply_success") and connection.vendor == "postgresql":
        connection.check_constraints()
