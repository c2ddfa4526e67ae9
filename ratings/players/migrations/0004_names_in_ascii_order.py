from typing import Any

from django.db import migrations

FOLDED = [("players_nameword", "word", "varchar(40)"), ("players_player", "folded_name", "text")]


def use_ascii_order(apps: Any, schema_editor: Any) -> None:
    """Compare folded names byte by byte, as SQLite does. Danish would put “aa” after “z”."""
    if schema_editor.connection.vendor == "postgresql":
        for table, column, kind in FOLDED:
            schema_editor.execute(f'ALTER TABLE {table} ALTER {column} TYPE {kind} COLLATE "C"')
            schema_editor.execute(f"ANALYZE {table} ({column})")


class Migration(migrations.Migration):
    dependencies = [("players", "0003_club_region")]
    operations = [migrations.RunPython(use_ascii_order, migrations.RunPython.noop)]
