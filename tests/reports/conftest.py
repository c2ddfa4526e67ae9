import pytest

from tests.builders import member, open_with

NAMES = ("Aerden, Lotte", "Brouwels, Karel", "Corbeel, Nadia", "Dumoulin, Ward", "Elsocht, Mila")


@pytest.fixture
def members(national):
    """Ids 1 to 5, each rated 1600 on a list that opened on 1 January 2024."""
    players = [member(name, str(number)) for number, name in enumerate(NAMES, 1)]
    open_with(national, dict.fromkeys(players, 1600))
    return players
