"""The tables as they are after some set of migrations, which may be an earlier release's."""

from collections.abc import Collection
from functools import lru_cache

from django.apps import apps
from django.db import connection
from django.db.migrations import CreateModel
from django.db.migrations.executor import MigrationExecutor
from django.db.migrations.loader import MigrationLoader
from django.db.migrations.recorder import MigrationRecorder
from django.db.models import Field, Model

from federation.backup.migrating import after_each_migration, one_transaction
from ratings.words import Refusal, say

Migrations = Collection[tuple[str, str]]
NOT_BACKED_UP = {"sessions", "axes"}
"""The apps that hold only sessions and failed sign-ins."""
DERIVED = {
    "lists.liveranking",
    "lists.liveentry",
    "lists.livemark",
    "public.builtfile",
    "public.indexcolumn",
}
"""The tables that are computed again from the others."""
ROUTINE = {"base.job", "base.lastrun", "base.mail", "lists.notice", "organisers.formuse"}
"""The tables that change while the records stay as they are."""
MADE_BY_MIGRATE = {
    "contenttypes.contenttype",
    "auth.permission",
    "auth.group",
    "auth.group_permissions",
}
ONE_ROW_WHEN_NEW = {
    "base.federation",
    "base.lastrun",
    "lists.listrules",
    "lists.ratinglist",
    "tournaments.category",
}


def applied_migrations() -> list[tuple[str, str]]:
    return sorted(MigrationRecorder(connection).applied_migrations())


def models_after(migrations: Migrations) -> list[type[Model]]:
    return _models_after(tuple(migrations))


@lru_cache(maxsize=2)
def _models_after(migrations: Migrations) -> list[type[Model]]:
    loader = MigrationLoader(None)
    if unknown := sorted(set(migrations) - set(loader.graph.nodes)):
        raise Refusal(
            say(
                "These records need a later release of Klassement, which has {migration}.",
                migration=".".join(unknown[0]),
            )
        )
    models = loader.project_state(list(migrations)).apps.get_models(include_auto_created=True)
    return [model for model in models if model._meta.managed and not model._meta.proxy]


def backed_up(models: list[type[Model]]) -> list[type[Model]]:
    kept = (model for model in models if model._meta.app_label not in NOT_BACKED_UP)
    return [model for model in kept if model._meta.label_lower not in DERIVED]


def stored_fields(model: type[Model]) -> list[Field]:
    return [field for field in model._meta.local_fields if field.concrete and not field.generated]


def has_records() -> bool:
    """Tell whether anyone has stored anything, whatever state the tables are in."""
    ignored = MADE_BY_MIGRATE | DERIVED | ROUTINE
    with connection.cursor() as cursor:
        for table, label in _existing_tables().items():
            if label not in ignored and label.partition(".")[0] not in NOT_BACKED_UP:
                name, allowed = connection.ops.quote_name(table), int(label in ONE_ROW_WHEN_NEW)
                cursor.execute(f"SELECT 1 FROM {name} LIMIT 1 OFFSET {allowed}")
                if cursor.fetchone():
                    return True
    return False


def drop_tables() -> None:
    """Drop Klassement's own tables, and forget their migrations. Call it in `one_transaction`."""
    with connection.schema_editor() as editor:
        for table in _existing_tables():
            editor.execute(editor.sql_delete_table % {"table": editor.quote_name(table)})
    if (recorder := MigrationRecorder(connection)).has_table():
        recorder.flush()


def _existing_tables() -> dict[str, str]:
    existing = set(connection.introspection.table_names())
    return {table: label for table, label in _tables_of_any_release().items() if table in existing}


@lru_cache(maxsize=1)
def _tables_of_any_release() -> dict[str, str]:
    """Return each table's model label. The record of applied migrations is not relied on."""
    made = {
        f"{app}_{step.name_lower}": f"{app}.{step.name_lower}"
        for (app, _), migration in MigrationLoader(None).disk_migrations.items()
        for step in migration.operations
        if isinstance(step, CreateModel)
    }
    models = apps.get_models(include_auto_created=True)
    own = (model._meta for model in models if not model._meta.proxy)
    return made | {meta.db_table: meta.label_lower for meta in own}


def rebuild_after(migrations: Migrations) -> None:
    """Migrate an empty database to exactly `migrations`, never running one backwards."""
    with one_transaction():
        if set(applied_migrations()) - set(migrations):
            drop_tables()
        executor = MigrationExecutor(connection, after_each_migration)
        graph = executor.loader.graph
        # A target that is applied already would mean "go back to it".
        missing = sorted(set(migrations) - set(executor.loader.applied_migrations))
        steps = dict.fromkeys(step for target in missing for step in graph.forwards_plan(target))
        executor.migrate(missing, [(graph.nodes[step], False) for step in steps if step in missing])
