import pytest
import time_machine

from ratings.lists.publish.publishing import publish
from tests.builders import JULY, NAMES, member, open_with, play
from tests.desk.steps import MAY


@pytest.fixture
def clock():
    with time_machine.travel("2024-08-15 12:00 +0000") as traveller:
        yield traveller


@pytest.fixture
def members(national):
    """Ids 1 to 4, with 1600 after 150 games on 1 January 2024. So K is 24."""
    players = [member(name, str(number)) for number, name in enumerate(NAMES[:4], 1)]
    open_with(national, dict.fromkeys(players, 1600))
    return players


@pytest.fixture
def games(national, members):
    """Lotte beats Karel for April's list (1612), and Nadia for July's (1624)."""
    lotte, karel, nadia, _ = members
    played = [play(lotte, karel), play(lotte, nadia, day=MAY)]
    publish(national, JULY)
    return played
