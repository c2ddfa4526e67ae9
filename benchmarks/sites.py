"""Scratch installations, driven through the real commands in processes of their own."""

import os
import shutil
import subprocess
import sys
import time
import uuid
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory, TemporaryFile
from urllib.parse import urlsplit

import psycopg

ROOT = Path(__file__).resolve().parent.parent
POSTGRESQL = os.environ.get("BENCH_POSTGRESQL", "")
"""The URL of a server on which the benchmark may create and drop databases of its own."""
DATABASES = ["SQLite", "PostgreSQL"] if POSTGRESQL else ["SQLite"]


@dataclass(frozen=True)
class Run:
    seconds: float
    megabytes: float
    output: str

    def less(self, start_up: "Run") -> "Run":
        seconds = max(self.seconds - start_up.seconds, 0.001)
        return Run(seconds, max(self.megabytes - start_up.megabytes, 0.1), self.output)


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

    def python(self, *arguments: object) -> Run:
        """Wall-clock time, and the process's peak resident memory."""
        settings = {"KLASSEMENT_HOME": str(self.home), "DATABASE_URL": self.url, "REDIS_URL": ""}
        environment = os.environ | settings | {"DJANGO_SETTINGS_MODULE": "federation.settings"}
        with TemporaryFile("w+") as output, TemporaryFile("w+") as errors:
            began = time.perf_counter()
            command = [sys.executable, *map(str, arguments)]
            process = subprocess.Popen(
                command, cwd=ROOT, env=environment, stdout=output, stderr=errors
            )
            _, process.returncode, usage = os.wait4(process.pid, 0)
            seconds = time.perf_counter() - began
            output.seek(0)
            errors.seek(0)
            if process.returncode:
                raise RuntimeError(f"{command} failed:\n{errors.read()}")
            return Run(seconds, usage.ru_maxrss / 1024, output.read(100_000))

    def command(self, *arguments: object) -> Run:
        return self.python("manage.py", *arguments)

    def start_up(self) -> Run:
        """What any command costs before its work: the best of three that do next to nothing."""
        return min(
            (self.command("set_list", "national") for _ in range(3)), key=lambda r: r.seconds
        )

    def settle(self) -> None:
        """What autovacuum would have done by the time of the next command."""
        if self.postgresql_name:
            with psycopg.connect(self.url, autocommit=True) as connection:
                connection.execute("VACUUM ANALYZE")


@contextmanager
def scratch_site(database: str, copy_of: Site | None = None) -> Iterator[Site]:
    name = f"klassement_bench_{uuid.uuid4().hex[:12]}" if database == "PostgreSQL" else ""
    with TemporaryDirectory(prefix="klassement-bench-") as folder:
        site = Site(Path(folder), name)
        if name:
            template = f" TEMPLATE {copy_of.postgresql_name}" if copy_of else ""
            _on_server(f"CREATE DATABASE {name}{template}")
        try:
            if copy_of is None:
                site.command("migrate")
            elif not name:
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
