from io import StringIO

import pytest
from django.core.management import CommandError, call_command

from ratings.lists.models import RatingDate
from tests.club.steps import ranking
from tests.pages import text_of


@pytest.mark.slow
def test_the_demo_is_a_club_in_the_middle_of_its_evening(visitor):
    said = StringIO()
    call_command("demo", "--club", "--players", "10", "--periods", "3", stdout=said)
    name, password = said.getvalue().split()[-2:]
    visitor.post("/sign-in/", {"username": name, "password": password})
    assert text_of(visitor.get("/evening/")).count("Undo") == 4
    assert len(ranking()) == 10
    dates = RatingDate.objects.exclude(current=None).order_by("date")
    assert [str(each.date) for each in dates] == [
        *("2026-12-15", "2026-12-22", "2026-12-29", "2027-01-05")
    ]
    with pytest.raises(CommandError, match="needs an empty database"):
        call_command("demo", "--club")
