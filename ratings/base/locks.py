"""Locks between processes, which end with their holder, however it dies."""

import zlib
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from django.db import Error, connection
from filelock import FileLock, Timeout


@contextmanager
def try_lock(name: str) -> Iterator[bool]:
    """Yield whether the lock was free. It never waits."""
    take = _advisory_lock if connection.vendor == "postgresql" else _file_lock
    with take(name) as taken:
        yield taken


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
