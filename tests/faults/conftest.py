import pytest

from tests.processes.brake import Brake


@pytest.fixture
def site(install, redis_server):
    """A federation with Redis, whose latest list is due."""
    site = install("records")
    site.environment["REDIS_URL"] = redis_server.url
    return site


@pytest.fixture
def brake(site):
    return Brake(site)
