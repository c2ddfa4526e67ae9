"""One installation in a folder of its own, and the processes that run on it."""

import os
import re
import shlex
import shutil
import signal
import sqlite3
import subprocess
import sys
from contextlib import closing, suppress

import psycopg

from tests.paths import ROOT
from tests.processes.servers import PATIENCE, free_port, wait_for
from tests.processes.visitor import Visitor

MANAGE = [sys.executable, str(ROOT / "manage.py")]


def service_command(name):
    """The very command that the systemd unit holds."""
    unit = (ROOT / f"deploy/systemd/klassement-{name}.service").read_text()
    return shlex.split(re.search(r"^ExecStart=/opt/klassement/bin/(.*)", unit, re.M).group(1))


class Process(subprocess.Popen):
    def __init__(self, command, log, **how):
        self.log = log
        with log.open("wb") as output:
            super().__init__(command, stdout=output, stderr=output, start_new_session=True, **how)

    def output(self):
        return self.log.read_text()

    def wait_until(self, condition, what):
        def met():
            ended, value = self.poll() is not None, condition()
            assert value or not ended, f"It ended before {what}:\n{self.output()}"
            return value

        return wait_for(met, what)

    def wait_to_say(self, pattern):
        return self.wait_until(lambda: re.search(pattern, self.output()), pattern)

    def kill_with_children(self):
        if self.returncode is None:
            with suppress(ProcessLookupError):
                os.killpg(self.pid, signal.SIGKILL)
            self.wait()


class Installation:
    patience = PATIENCE
    """The seconds that a command may take."""

    def __init__(self, home, database_url=""):
        home.mkdir(parents=True)
        self.home, self.database_url, self.processes = home, database_url, []
        self.environment = {name: os.environ.get(name, "") for name in ("PATH", "HOME", "TMPDIR")}
        self.environment |= {
            "PYTHONPATH": str(ROOT),
            "PYTHONUNBUFFERED": "1",
            "PYTHONUTF8": "1",
            "KLASSEMENT_HOME": str(home),
            "DATABASE_URL": database_url,
            "RUN_DUE_SECONDS": "1",
            "DAILY_BACKUP": "false",
        }

    def __enter__(self):
        return self

    def __exit__(self, *error):
        for process in self.processes:
            process.kill_with_children()

    @property
    def sqlite_file(self):
        return self.home / "db.sqlite3"

    def copy(self, home, postgresql):
        if self.database_url:
            return Installation(home, postgresql.new_database(copy_of=self.database_url))
        twin = Installation(home)
        for file in self.home.glob("db.sqlite3*"):
            if file.is_file():
                shutil.copy(file, home)
        return twin

    def attempt(self, *arguments, **settings):
        return subprocess.run(
            [*MANAGE, *map(str, arguments)],
            env=self.environment | settings,
            cwd=self.home,
            capture_output=True,
            text=True,
            timeout=self.patience,
            check=False,
        )

    def run(self, *arguments, **settings):
        done = self.attempt(*arguments, **settings)
        assert done.returncode == 0, done.stdout + done.stderr
        return done.stdout

    def refusal(self, *arguments, **settings):
        done = self.attempt(*arguments, **settings)
        assert done.returncode == 1, done.stdout + done.stderr
        assert "Traceback" not in done.stderr
        return done.stderr

    def call(self, function, *arguments):
        """Run a module-level function on this installation, and return what it printed."""
        module, name = function.__module__, function.__name__
        code = f"from {module} import {name}; {name}(*{arguments!r})"
        return self.run("shell", "--no-imports", "--command", code)

    def start(self, *command, **settings):
        log = self.home / f"process-{len(self.processes)}.log"
        process = Process(
            list(map(str, command)), log, env=self.environment | settings, cwd=self.home
        )
        self.processes.append(process)
        return process

    def start_command(self, *arguments, **settings):
        return self.start(*MANAGE, *arguments, **settings)

    def start_service(self, name, *more):
        return self.start(sys.executable, "-m", *service_command(name), *more)

    def start_gunicorn(self, *more, launcher=()):
        address = f"127.0.0.1:{free_port()}"
        command = [part.replace("127.0.0.1:8000", address) for part in service_command("web")]
        server = self.start(*launcher, sys.executable, "-m", *command, *more)
        server.wait_to_say("Booting worker")
        return f"http://{address}"

    def serve(self):
        server = self.start_command("serve", "--port", "0")
        return server.wait_to_say(r"Klassement is at (\S+)/").group(1)

    def visit(self):
        return Visitor(self.serve())

    def logs(self):
        return "\n".join(process.output() for process in self.processes)

    def query(self, sql):
        if self.database_url:
            connection = psycopg.connect(self.database_url, autocommit=True)
        else:
            connection = sqlite3.connect(self.sqlite_file, PATIENCE, isolation_level=None)
        with closing(connection):
            cursor = connection.execute(sql)
            return cursor.fetchall() if cursor.description else []

    def count(self, rows):
        return self.query(f"SELECT count(*) FROM {rows}")[0][0]
