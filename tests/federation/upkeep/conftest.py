from datetime import UTC, datetime

import pytest
import time_machine


@pytest.fixture
def folder(settings, tmp_path):
    """Where the daily backups go, which other tests leave off."""
    settings.HOME, settings.DAILY_BACKUP = tmp_path, True
    return tmp_path / "backups"


@pytest.fixture
def clock(in_may):
    """Set within `in_may`, so that it also moves for records that use that."""
    with time_machine.travel(datetime(2024, 5, 15, 12, tzinfo=UTC)) as traveller:
        yield traveller
