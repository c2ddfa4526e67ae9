import pytest


@pytest.fixture(autouse=True)
def _fixed_date(clock):
    pass
