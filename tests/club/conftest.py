from datetime import UTC, datetime

import pytest
import time_machine

from ratings.lists.settings.club_list import set_up_club
from tests.builders import member


@pytest.fixture(autouse=True)
def clock():
    """The evening of 5 January 2027, after the last game in club-results.csv."""
    with time_machine.travel(datetime(2027, 1, 5, 19, tzinfo=UTC)) as traveller:
        yield traveller


@pytest.fixture
def staff(superuser):
    """The first account of a club of two-player games."""
    set_up_club("The Rooks", False, superuser.user)
    return superuser


@pytest.fixture
def game_night(superuser):
    set_up_club("Meeples", True, superuser.user)
    return superuser


@pytest.fixture
def trio(db):
    return [member(name, str(n)) for n, name in enumerate(["Ann Appel", "Bo Berk", "Cas Ceder"], 1)]
