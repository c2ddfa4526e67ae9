from datetime import date
from types import SimpleNamespace

import pytest

from tests.builders import evening_list, member, open_with, play
from tests.following.steps import follower, on


@pytest.fixture
def pair(db):
    """On an Elo list with K = 20, two players of 1600. An has a follower, and wins in February."""
    with on(1, 1):
        rating_list = evening_list(calendar="quarterly", k=20)
        an, bert = member("Lefèvre, An", "1", "101"), member("Maes, Bert", "2", "101")
        open_with(rating_list, {an: 1600, bert: 1600})
        follow = follower(an)
        game = play(an, bert, day=date(2024, 2, 10))
    with on(4, 1):
        yield SimpleNamespace(list=rating_list, an=an, bert=bert, follow=follow, game=game)
