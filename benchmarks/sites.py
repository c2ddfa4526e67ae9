"""Scratch installations, driven through the real commands in processes of their own."""

import json
import os
import shutil
import subprocess
import sys
import uuid
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple
from urllib.parse import urlsplit

import psycopg

ROOT = Path(__file__).resolve().parent.parent
POSTGRESQL = os.environ.get("BENCH_POSTGRESQL", "")
"""The URL of a server on which the benchmark, as a superuser, makes databases of its own."""
DATABASES = ["SQLite", "PostgreSQL"] if POSTGRESQL else ["SQLite"]


class Cost(NamedTuple):
    seconds: float
    megabytes: float
    """By which the peak of resident memory rose."""
    megabytes_in_all: float


@dataclass(frozen=True)
class Site:
    home: Path
    postgresql_name: str = ""

    @property
    def url(self) -> str:
        if not self.postgresql_name:
            return f"sqlite:///{self.home / 'db.sqlite3'}"
        server = urlsplit(POSTGRESQL)
        return f"{server.scheme}://{server.netloc}/{self.postgresql_name}?{server.query}".rstrip(
            "?"
        )

    def python(self, *arguments: object) -> str:
        """What it printed."""
        settings = {"KLASSEMENT_HOME": str(self.home), "DATABASE_URL": self.url, "REDIS_URL": ""}
        environment = os.environ | settings | {"DJANGO_SETTINGS_MODULE": "federation.settings"}
        command = [sys.executable, *map(str, arguments)]
        run = subprocess.run(
            command, cwd=ROOT, env=environment, capture_output=True, text=True, check=False
        )
        if run.returncode:
            raise RuntimeError(f"{command} failed:\n{run.stderr}")
        return run.stdout

    def command(self, *arguments: object) -> None:
        self.python("manage.py", *arguments)

    def commands(self, *commands: list[object]) -> None:
        """Run them in one process, since starting one takes longer than a small command."""
        script = (
            "import django, json, sys; django.setup()\n"
            "from django.core.management import call_command\n"
            "for command in json.loads(sys.argv[1]): call_command(*command)"
        )
        self.python("-c", script, json.dumps(commands, default=str))
        self.settle()

    def cost_of(self, *command: object) -> Cost:
        cost = Cost(*json.loads(self.python("-m", "benchmarks.timed_command", *command)))
        self.settle()
        return cost

    def settle(self) -> None:
        """What the server would have done by the time of the next command."""
        if self.postgresql_name:
            with psycopg.connect(self.url, autocommit=True) as connection:
                connection.execute("VACUUM ANALYZE")
                connection.execute("CHECKPOINT")


@contextmanager
def scratch_site(
    database: str, copy_of: Site | None = None, migrated: bool = True
) -> Iterator[Site]:
    name = f"klassement_bench_{uuid.uuid4().hex[:12]}" if database == "PostgreSQL" else ""
    with TemporaryDirectory(prefix="klassement-bench-") as folder:
        site = Site(Path(folder), name)
        if name:
            template = f" TEMPLATE {copy_of.postgresql_name}" if copy_of else ""
            _on_server(f"CREATE DATABASE {name}{template}")
        try:
            if copy_of is None and migrated:
                site.command("migrate")
            elif copy_of and not name:
                for file in copy_of.home.glob("db.sqlite3*"):
                    if file.is_file():
                        shutil.copy(file, site.home)
            yield site
        finally:
            if name:
                _on_server(f"DROP DATABASE {name} WITH (FORCE)")


def _on_server(statement: str) -> None:
    with psycopg.connect(POSTGRESQL, autocommit=True) as connection:
        connection.execute(statement.encode())
