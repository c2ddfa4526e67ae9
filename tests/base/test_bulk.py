import pytest
from django.db import IntegrityError, connection, transaction

from ratings.base.bulk import insert_rows
from ratings.players.models import Club


def test_many_rows_are_stored_and_postgresql_plans_for_them_at_once(db):
    insert_rows(Club, ["code", "name", "place"], ((str(n), f"Club {n}", "") for n in range(5001)))
    assert Club.objects.count() == 5001
    if connection.vendor == "postgresql":
        with connection.cursor() as cursor:
            cursor.execute("SELECT reltuples FROM pg_class WHERE relname = 'players_club'")
            assert cursor.fetchone() == (5001,)


def test_one_refused_row_leaves_none(db):
    with pytest.raises(IntegrityError), transaction.atomic():
        insert_rows(Club, ["code", "name", "place"], [(code, "", "") for code in "abca"])
    assert not Club.objects.exists()
