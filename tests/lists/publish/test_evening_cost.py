from datetime import date, timedelta

import pytest
from django.db import connection

from ratings.lists.publish.continuous import update_list
from ratings.reports.club.evening import add_result
from tests.builders import NAMES, evening_list, member, play
from tests.steps import steps_of


@pytest.mark.slow
def test_adding_a_result_reads_no_more_as_the_weeks_pass(national, time_machine):
    club, (ann, bob) = evening_list(), map(member, NAMES[:2])
    adding, searching = [], []
    for week in range(8):
        day = date(2024, 1, 2) + timedelta(weeks=week)
        time_machine.move_to(f"{day} 20:00Z")
        adding.append(
            steps_of(
                lambda day=day: add_result(club, [(ann, 1), (bob, 2)], None, form_key=str(day))
            )
        )
        for _ in range(10):
            play(ann, bob, 1, day)
        update_list(club)
        searching.append(steps_of(lambda: update_list(club)))
    assert adding[-1] <= adding[2] * 1.01
    if connection.vendor == "sqlite":
        assert searching[-1] > searching[2] * 1.01, "a search of all games does grow"
