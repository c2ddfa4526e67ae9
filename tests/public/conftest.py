from datetime import UTC, date, datetime
from types import SimpleNamespace

import pytest
import time_machine

from ratings.lists.publish.corrections import publish_corrections
from ratings.lists.publish.publishing import publish
from tests.builders import APRIL, member, open_with, play, tournament


@pytest.fixture(autouse=True)
def _in_may():
    with time_machine.travel(datetime(2024, 5, 15, 12, tzinfo=UTC)):
        yield


@pytest.fixture
def cast(national):
    """An goes from 1700 to 1700 + 24 × (1½ − 1.01) = 1712 in April, and has won a game since."""
    an = member("Lefèvre, An", "1", "101", sex="F", birth_year=2008)
    bert = member("Maes, Bert", "2", "101", sex="M", birth_year=1960, fide_id="20098765")
    cas = member("Wouters, Cas", "3", "202", sex="M", birth_year=1990)
    dirk = member("Claes, Dirk", "4", "202", sex="M", birth_year=1974)
    els = member("Smet, Els", "5", "202", sex="F")
    open_with(national, {an: 1700, bert: 1800, cas: 1650, dirk: 2200})
    winter = tournament("Winter Open")
    won = play(an, bert, 2, event=winter, round=1)
    play(cas, an, 1, event=winter, round=2)
    play(an, dirk, 0, event=winter, round=3)
    play(els, an, 0, event=winter, round=4)
    publish(national, APRIL)
    spring = tournament("Spring Open", date(2024, 4, 20))
    pending = play(an, cas, 2, day=spring.start, event=spring, round=1)
    return SimpleNamespace(**locals())


@pytest.fixture
def corrected(cast):
    """An's win against Bert was a loss: 24 points fewer for her, and 24 more for him."""
    cast.won.white_score, cast.won.black_score = 0, 2
    cast.won.save()
    publish_corrections(cast.national, "The result was reversed", None)
    return cast
