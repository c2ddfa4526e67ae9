from datetime import UTC, datetime
from types import SimpleNamespace

import pytest
import time_machine

from tests.builders import member, open_with


@pytest.fixture
def officer(superuser):
    return superuser


@pytest.fixture
def players(national):
    """Four members and two namesakes, on a list that opened on 1 January 2024. It is February."""
    people = {
        "ann": member("Aerts, Ann", "11", "101", birth_year=1980),
        "bob": member("Boon, Bob", "12", "101", birth_year=1975),
        "cas": member("Claes, Cas", "13", "202", birth_year=1999),
        "dirk": member("Dewit, Dirk", "14", "202", birth_year=1961),
        "jan": member("Peeters, Jan", "21", "101", birth_year=1950),
        "young_jan": member("Peeters, Jan", "22", "202", birth_year=2010),
    }
    with time_machine.travel(datetime(2024, 2, 20, 12, tzinfo=UTC)):
        open_with(national, dict.fromkeys(people.values(), 1800))
        yield SimpleNamespace(**people)
