"""Every test starts from the same database, whichever tests its worker ran before it."""

import pytest
from django.db import connection
from django.db.backends.base.operations import BaseDatabaseOperations

from ratings.lists.guards import guards_lifted
from ratings.lists.models import ListRules, RatingList
from ratings.tournaments.models import Category

# On PostgreSQL each table gets ids of its own, so that a key of the wrong table finds nothing.
RESTART_IDS = {
    "sqlite": "UPDATE sqlite_sequence SET seq = 0",
    "postgresql": """
        SELECT setval(oid, 10000 * row_number() OVER (ORDER BY relname)) FROM pg_class
        WHERE relkind = 'S' AND relname !~ '^(auth_group|auth_permission|django_)'
    """,
}


@pytest.fixture(scope="session", autouse=True)
def _flush_past_the_guards():
    flush = BaseDatabaseOperations.execute_sql_flush

    def unguarded_flush(operations, statements):
        with guards_lifted(connection):
            flush(operations, statements)

    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(BaseDatabaseOperations, "execute_sql_flush", unguarded_flush)
        yield


@pytest.fixture(autouse=True)
def _as_newly_migrated(request):
    """Ids outlive a rollback or a flush, and a flush takes the migration's list with it."""
    by_fixture = {"db", "transactional_db", "live_server"} & set(request.fixturenames)
    if not by_fixture and not request.node.get_closest_marker("django_db"):
        return
    request.getfixturevalue("db")
    with connection.cursor() as cursor:
        cursor.execute(RESTART_IDS[connection.vendor])
    if not RatingList.objects.exists():
        standard = Category.objects.create(slug="standard", name="Standard")
        RatingList.objects.create(id=1, slug="national", name="National", category=standard)
        ListRules.objects.create(id=1, rating_list_id=1, rule_set="kbsb")
