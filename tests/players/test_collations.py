"""Search does not depend on the order or the letter case that the database was made with."""

from importlib import import_module

import pytest
from django.db import connection

from ratings.names.folding import loose_pattern
from ratings.players.models import Club, Player
from ratings.players.search import search_players

MIGRATION = import_module("ratings.players.migrations.0004_names_in_ascii_order")
# Danish puts “aa” last, Czech “ch” after “h”, and Hungarian “cs” and “zs” after “cz” and “zz”.
NAMES = ["Aaberg, Bo", "Baas, Els", "Chalupa, Jan", "Csonka, Pal", "Dam, Ida", "Zsiga, Eva"]


def as_if_made_with(language):
    """Give the columns that language's order, as `createdb` would, and migrate."""
    if connection.vendor == "postgresql":
        with connection.schema_editor() as editor:
            for table, column, kind in MIGRATION.FOLDED:
                collation = f'COLLATE "{language}-x-icu"'
                editor.execute(f"ALTER TABLE {table} ALTER {column} TYPE {kind} {collation}")
            MIGRATION.use_ascii_order(None, editor)


@pytest.mark.parametrize("language", ["da", "cs", "hu"])
def test_each_start_of_a_name_finds_it(db, language):
    as_if_made_with(language)
    for number, name in enumerate(NAMES):
        Player.objects.create(member_id=str(number), name=name)
    for name in NAMES:
        for length in (1, 2, 3):
            assert name in [each.name for each in search_players(name[:length]).exact]
    assert [each.name for each in Player.objects.order_by("folded_name")] == NAMES


@pytest.mark.parametrize(
    ("text", "count"),
    [
        *((text, 1) for text in ("l'echiquier", "ÉCHIQUIER", "e\u0301chiquier", "(liege)", "шах")),
        *((text, 0) for text in (".", "[a-z]", "\\", "^", "l-e", "%", "]")),
    ],
)
def test_a_loose_pattern_ignores_only_case_and_accents(db, text, count):
    Club.objects.create(code="1", name="L’Échiquier (Liège) ШАХ")
    assert Club.objects.filter(name__regex=loose_pattern(text)).count() == count
