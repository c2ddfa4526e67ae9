import pytest

from tests.members.importing import import_path


@pytest.fixture
def run(national, tmp_path):
    def import_text(text, *flags):
        path = tmp_path / "players.csv"
        path.write_text(text)
        return import_path(path, *flags)

    return import_text
