"""The tables as they are after some set of migrations, which may be an earlier release's."""

from collections.abc import Collection

from django.db import connection
from django.db.migrations.executor import MigrationExecutor
from django.db.migrations.loader import MigrationLoader
from django.db.migrations.recorder import MigrationRecorder
from django.db.models import Field, Model

from ratings.words import Refusal, say

Migrations = Collection[tuple[str, str]]
NOT_BACKED_UP = {"sessions", "axes"}
"""The apps that hold only sessions and failed sign-ins."""
DERIVED = {"lists.liveranking", "lists.liveentry", "lists.livemark"}
"""The tables that are computed again from the others."""


def applied_migrations() -> list[tuple[str, str]]:
    return sorted(MigrationRecorder(connection).applied_migrations())


def models_after(migrations: Migrations) -> list[type[Model]]:
    loader = MigrationLoader(None)
    if unknown := sorted(set(migrations) - set(loader.graph.nodes)):
        raise Refusal(
            say(
                "These records need a later release of Klassement, which has {migration}.",
                migration=".".join(unknown[0]),
            )
        )
    apps = loader.project_state(list(migrations)).apps
    models = apps.get_models(include_auto_created=True)
    return [model for model in models if model._meta.managed and not model._meta.proxy]


def backed_up(models: list[type[Model]]) -> list[type[Model]]:
    kept = (model for model in models if model._meta.app_label not in NOT_BACKED_UP)
    return [model for model in kept if model._meta.label_lower not in DERIVED]


def stored_fields(model: type[Model]) -> list[Field]:
    return [field for field in model._meta.local_fields if field.concrete and not field.generated]


def rebuild_after(migrations: Migrations) -> None:
    """Migrate an empty database to exactly `migrations`, never running one backwards."""
    applied = applied_migrations()
    if set(applied) - set(migrations):
        with connection.schema_editor() as editor:
            for model in models_after(applied):
                if not model._meta.auto_created:
                    editor.delete_model(model)
            MigrationRecorder(connection).flush()
    executor = MigrationExecutor(connection)
    graph = executor.loader.graph
    # A target that is applied already would mean "go back to it".
    missing = sorted(set(migrations) - set(executor.loader.applied_migrations))
    steps = dict.fromkeys(step for target in missing for step in graph.forwards_plan(target))
    executor.migrate(missing, [(graph.nodes[step], False) for step in steps if step in missing])
