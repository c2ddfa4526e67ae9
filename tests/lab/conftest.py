import pytest

from ratings.lists.publish.publishing import publish
from tests.builders import APRIL, JULY, member, open_with, play


@pytest.fixture
def club(national):
    """Two published quarters. In the first, 1800 beats 1600 fifteen times and draws five."""
    strong, weak = member("=Strong, Sam", club="1"), member("Weak, Wil", club="2")
    open_with(national, {strong: 1800, weak: 1600})
    for score in [2] * 15 + [1] * 5:
        play(strong, weak, score)
    play(strong, weak, played=False)
    play(strong, 1500, 1)
    publish(national, APRIL)
    publish(national, JULY)
    return strong, weak
