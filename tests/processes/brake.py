"""The test's side of tests.processes.pausing."""

import json
import os
import signal

from tests.processes.servers import wait_for

# Not the live ranking, which another task writes, nor the run's own notice, which comes after.
WRITES_A_LIST = r'(INSERT INTO|UPDATE|DELETE FROM) "(lists_(?!live|notice)|base_change)'
STORES_AN_EDITION = r'INSERT INTO "lists_edition"'


class Brake:
    def __init__(self, site):
        self.wanted, self.paused = site.home / "pause-wanted", site.home / "paused"
        site.environment["DJANGO_SETTINGS_MODULE"] = "tests.processes.pausing"

    def set(self, statement, occurrence=1):
        self.paused.unlink(missing_ok=True)
        whole = self.wanted.with_suffix(".new")
        whole.write_text(json.dumps([statement, occurrence]))
        whole.replace(self.wanted)

    def holds(self):
        """The id of the process that has stopped, if one has."""
        words = self.paused.read_text().split() if self.paused.exists() else []
        return int(words[0]) if words else None

    def wait(self):
        return wait_for(self.holds, "a process to reach the statement")

    def writers_in(self, process):
        """How many of its threads have asked to write since the brake was set."""
        return len(list(self.paused.parent.glob(f"writer-{process.pid}-*")))

    def kill_and_set(self, statement, occurrence):
        held = self.wait()
        self.set(statement, occurrence)
        os.kill(held, signal.SIGKILL)

    def release(self):
        self.wanted.unlink()
