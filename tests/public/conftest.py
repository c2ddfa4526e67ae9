import pytest


@pytest.fixture(autouse=True)
def _fixed_date(in_may):
    pass
