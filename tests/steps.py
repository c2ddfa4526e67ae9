from django.db import connection
from django.test.utils import CaptureQueriesContext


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
