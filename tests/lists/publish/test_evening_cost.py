from datetime import date, timedelta

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from ratings.lists.publish.continuous import update_list
from ratings.reports.club.evening import add_result
from tests.builders import NAMES, evening_list, member, play


def steps_of(action):
    """Count the instructions that SQLite runs, which no other load on the machine changes.

    On PostgreSQL, count the queries.
    """
    if connection.vendor != "sqlite":
        with CaptureQueriesContext(connection) as queries:
            action()
        return len(queries)
    steps = []
    connection.connection.set_progress_handler(lambda: steps.append(1), 1)
    try:
        action()
    finally:
        connection.connection.set_progress_handler(None, 1)
    return len(steps)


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
