import pytest

from ratings.published.downloads.built_files import memory


@pytest.fixture(autouse=True)
def _fixed_date(in_may):
    pass


@pytest.fixture(autouse=True)
def _nothing_built():
    memory.files.clear()
