from concurrent.futures import ThreadPoolExecutor

from django.db import connection


def elsewhere(function):
    """Call it on a database connection of its own, as another process would."""

    def call():
        try:
            return function()
        finally:
            connection.close()

    with ThreadPoolExecutor(1) as thread:
        return thread.submit(call).result()
