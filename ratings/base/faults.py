"""Putting a fault into words for staff. A full disk is one that they can mend themselves."""

import shutil
import sqlite3
from errno import EDQUOT, ENOSPC
from pathlib import Path

from django.db import connection

from ratings.words import Message, say

FULL_DISK = say("The server's disk is full, or cannot be written to. Make room, and try again.")
SQLITE_CODES = {sqlite3.SQLITE_FULL, sqlite3.SQLITE_IOERR_WRITE, sqlite3.SQLITE_IOERR_SHMSIZE}
POSTGRESQL_CODE = "53100"
LITTLE_ROOM = 20_000_000


def fault_in_words(error: BaseException) -> Message:
    if is_full_disk(error):
        return FULL_DISK
    return say("It met a fault ({kind}). See the log.", kind=type(error).__name__)


def is_full_disk(error: BaseException | None) -> bool:
    """Also look at what led to the error: rolling back after a failed write can fail too."""
    return error is not None and (
        getattr(error, "errno", None) in (ENOSPC, EDQUOT)
        or getattr(error, "sqlite_errorcode", None) in SQLITE_CODES
        or getattr(error, "sqlstate", None) == POSTGRESQL_CODE
        or is_full_disk(error.__cause__ or error.__context__)
    )


def disk_is_nearly_full() -> bool:
    """Look at SQLite's disk, for when there was no room even to store what went wrong."""
    folder = Path(connection.settings_dict["NAME"]).parent
    return connection.vendor == "sqlite" and shutil.disk_usage(folder).free < LITTLE_ROOM
