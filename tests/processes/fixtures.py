import shutil
from itertools import count

import pytest
from django.db import connection

from tests.processes import records
from tests.processes.installation import Installation
from tests.processes.servers import Redis, postgresql_programs, running_postgresql


@pytest.fixture(scope="session")
def postgresql():
    if not postgresql_programs():
        pytest.skip("PostgreSQL's server is not installed")
    with running_postgresql() as server:
        yield server


@pytest.fixture
def redis_server(tmp_path):
    if not shutil.which("redis-server"):
        pytest.skip("Redis is not installed")
    server = Redis(tmp_path)
    server.start()
    yield server
    server.stop()


@pytest.fixture(scope="session")
def _originals():
    return {}


@pytest.fixture
def install(request, tmp_path, tmp_path_factory, _originals):
    """Makes installations, by default on the kind of database that the suite runs on.

    `contents` is "nothing", "tables", "records" or "demo". Each is built once, and then copied.
    """
    numbers = count()

    def make(contents, database=connection.vendor):
        server = request.getfixturevalue("postgresql") if database == "postgresql" else None
        if (contents, database) not in _originals:
            home = tmp_path_factory.mktemp("original") / "home"
            original = Installation(home, server.new_database() if server else "")
            _originals[contents, database] = _fill(original, contents)
        site = _originals[contents, database].copy(tmp_path / f"site #{next(numbers)}", server)
        request.addfinalizer(site.__exit__)
        request.addfinalizer(lambda: print(site.logs()))  # shown when a test fails
        return site

    return make


def _fill(site, contents):
    if contents != "nothing":
        site.run("migrate")
    if contents == "records":
        site.call(records.fill)
    if contents == "demo":
        site.run("demo", "--players", "80", "--periods", "2")
    return site
