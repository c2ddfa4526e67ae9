"""PostgreSQL and Redis servers that the tests start themselves, on free loopback ports."""

import os
import shutil
import signal
import socket
import subprocess
import sys
import tempfile
import time
from contextlib import contextmanager, suppress
from itertools import count
from pathlib import Path

import psycopg
import redis

PATIENCE = 180
"""Seconds. Only a failing test waits this long."""


def wait_for(condition, what):
    deadline = time.monotonic() + PATIENCE
    while not (value := condition()):
        assert time.monotonic() < deadline, f"Gave up waiting for {what}"
        time.sleep(0.05)
    return value


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return probe.getsockname()[1]


class Redis:
    def __init__(self, folder):
        self.folder, self.port = folder, free_port()
        self.url = f"redis://127.0.0.1:{self.port}/0"

    def start(self):
        self.process = subprocess.Popen(
            ["redis-server", "--bind", "127.0.0.1", "--port", str(self.port), "--save", ""],
            cwd=self.folder,
            stdout=subprocess.DEVNULL,
        )
        wait_for(self._answers, "Redis")

    def stop(self):
        self.process.kill()
        self.process.wait()

    def _answers(self):
        with suppress(redis.ConnectionError), redis.Redis.from_url(self.url) as client:
            return client.ping()


def postgresql_programs():
    """The folder of the server's programs, which Debian keeps off the path. None if missing."""
    found = shutil.which("initdb") or max(
        Path("/usr/lib/postgresql").glob("*/bin/initdb"), default=None
    )
    return found and Path(found).resolve().parent


class PostgreSQL:
    def __init__(self, port):
        self.port, self._numbers = port, count(1)

    def url(self, name="postgres"):
        return f"postgres://klassement@127.0.0.1:{self.port}/{name}"

    def new_database(self, copy_of="template0"):
        name = f"federation_{next(self._numbers)}"
        with psycopg.connect(self.url(), autocommit=True) as connection:
            connection.execute(f"CREATE DATABASE {name} TEMPLATE {copy_of.rpartition('/')[2]}")
        return self.url(name)

    def answers(self):
        with suppress(psycopg.OperationalError), psycopg.connect(self.url()):
            return True


@contextmanager
def running_postgresql():
    programs, server = postgresql_programs(), PostgreSQL(free_port())
    with tempfile.TemporaryDirectory(prefix="klassement-postgresql-") as folder:
        how = {"cwd": folder, "stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
        if os.geteuid() == 0:  # PostgreSQL refuses to run as root
            shutil.chown(folder, "nobody")
            how["user"] = "nobody"
        create = ["--auth=trust", "--username=klassement", "--locale=C.UTF-8"]
        subprocess.run([programs / "initdb", "--no-sync", *create, "data"], check=True, **how)
        listen = ["-h", "127.0.0.1", "-p", str(server.port), "-k", ""]
        with subprocess.Popen([programs / "postgres", "-D", "data", "-F", *listen], **how) as child:
            try:
                wait_for(server.answers, "PostgreSQL")
                yield server
            finally:
                child.send_signal(signal.SIGQUIT)


if __name__ == "__main__":
    # For running the whole suite on PostgreSQL: prints the address, and serves until stopped.
    signal.signal(signal.SIGTERM, lambda *_: sys.exit())
    with running_postgresql() as postgresql:
        print(postgresql.new_database(), flush=True)
        signal.pause()
