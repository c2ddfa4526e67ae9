"""Settings under which a process stops before a chosen statement, until it is let go or killed.

The test and the process talk through files in the installation's folder.
"""

import json
import os
import re
import threading
import time
import traceback
from contextlib import suppress

from django.db.backends.signals import connection_created

from federation.settings import *  # noqa: F403
from federation.settings import HOME

WANTED, PAUSED = HOME / "pause-wanted", HOME / "paused"


class Pauser:
    def __init__(self):
        self.seen = 0

    def __call__(self, execute, sql, *rest):
        if not WANTED.exists() or _in_a_chore():
            return execute(sql, *rest)
        if sql.startswith(("BEGIN", "INSERT")):
            (HOME / f"writer-{os.getpid()}-{threading.get_ident()}").touch()
        with suppress(FileNotFoundError):
            pattern, occurrence = json.loads(WANTED.read_text())
            if re.match(pattern, sql):
                self.seen += 1
                if self.seen == occurrence:
                    _pause(sql)
        return execute(sql, *rest)


def _in_a_chore():
    """Chores run beside the work under test, and would be taken for it."""
    return any(frame.f_code.co_name == "do_chores" for frame, _ in traceback.walk_stack(None))


def _pause(sql):
    PAUSED.write_text(f"{os.getpid()} {sql[:60]}")
    while WANTED.exists():
        time.sleep(0.02)


def _watch(connection, **signal):
    connection.execute_wrappers[:] = [Pauser()]


connection_created.connect(_watch)

JOB_MODULES += ["tests.processes.correcting"]  # noqa: F405
