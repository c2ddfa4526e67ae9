"""Locks between processes. Each is freed when its holder ends, even by a crash."""

import zlib
from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager, suppress
from pathlib import Path

from django.db import Error, connection, transaction
from filelock import FileLock, Timeout

_RECORDS = zlib.crc32(b"reports and games")
_MOMENT_MS = 20


def lock_records() -> None:
    """Lock reports, games and members for writing, until the transaction ends.

    Take it before any row lock, and never after the shared lock. SQLite has one writer anyway.
    """
    _lock_until_commit("pg_advisory_xact_lock")


def lock_records_shared() -> None:
    """Take the shared lock on the records, which keeps writers out until the transaction ends.

    Take it before any row lock.
    """
    _lock_until_commit("pg_advisory_xact_lock_shared")


def _lock_until_commit(function: str) -> None:
    if connection.vendor == "postgresql":
        with connection.cursor() as cursor:
            cursor.execute(f"SELECT {function}(%s)", [_RECORDS])


@contextmanager
def consistent_read() -> Iterator[None]:
    """Read from one snapshot of the database, without blocking writers. Write nothing in it.

    A transaction that has begun can no longer take a snapshot, so it takes the shared lock.
    """
    if connection.in_atomic_block:
        lock_records_shared()
        yield
    elif connection.vendor == "postgresql":
        with transaction.atomic(), connection.cursor() as cursor:
            cursor.execute("SET TRANSACTION ISOLATION LEVEL REPEATABLE READ READ ONLY")
            yield
    else:
        with connection.cursor() as cursor:
            cursor.execute("BEGIN DEFERRED")  # `atomic` would take the write lock
            try:
                yield
            finally:
                cursor.execute("ROLLBACK")


@contextmanager
def write_without_waiting() -> Iterator[None]:
    """Run a transaction that raises `OperationalError` rather than queue behind another writer."""
    with connection.cursor() as cursor:
        if connection.vendor == "postgresql":
            with transaction.atomic():
                cursor.execute(f"SET LOCAL lock_timeout = {_MOMENT_MS}")
                yield
        else:
            (usual,) = cursor.execute("PRAGMA busy_timeout").fetchone()
            cursor.execute(f"PRAGMA busy_timeout = {_MOMENT_MS}")
            try:
                with transaction.atomic():
                    yield
            finally:
                cursor.execute(f"PRAGMA busy_timeout = {usual}")


def try_lock(name: str) -> AbstractContextManager[bool]:
    """Try the lock without waiting. `with` yields whether it was acquired."""
    return _advisory_lock(name) if connection.vendor == "postgresql" else _file_lock(name)


@contextmanager
def _advisory_lock(name: str) -> Iterator[bool]:
    key = zlib.crc32(name.encode())
    with connection.cursor() as cursor:
        cursor.execute("SELECT pg_try_advisory_lock(%s)", [key])
        (taken,) = cursor.fetchone()
    try:
        yield taken
    finally:
        if taken:
            # A lost connection has already given the lock up.
            with suppress(Error), connection.cursor() as cursor:
                cursor.execute("SELECT pg_advisory_unlock(%s)", [key])


@contextmanager
def _file_lock(name: str) -> Iterator[bool]:
    lock = FileLock(Path(f"{connection.settings_dict['NAME']}-locks", name), blocking=False)
    with suppress(Timeout):
        lock.acquire()
    try:
        yield lock.is_locked
    finally:
        lock.release()
