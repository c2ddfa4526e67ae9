from django.db import connection

from tests.base.elsewhere import elsewhere


def test_every_connection_is_set_up_for_its_database(db):
    question, answer = {
        "postgresql": (
            "SELECT current_setting('jit'), current_setting('random_page_cost')",
            ("off", "1.1"),
        ),
        "sqlite": ("PRAGMA journal_mode", ("wal",)),
    }[connection.vendor]

    def ask():
        with connection.cursor() as cursor:
            cursor.execute(question)
            return cursor.fetchone()

    assert elsewhere(ask) == answer
