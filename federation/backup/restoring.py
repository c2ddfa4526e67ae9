"""Filling an empty database from a backup: whole, or not at all."""

from base64 import b64decode
from collections.abc import Callable
from pathlib import Path
from typing import Any

from django.core.management import call_command
from django.core.management.color import no_style
from django.db import connection, transaction
from django.db.models import (
    BinaryField,
    DateField,
    DecimalField,
    DurationField,
    Field,
    Model,
    TimeField,
    UUIDField,
)
from tqdm import tqdm

from federation.backup.archive import check_archive, read_parts
from federation.backup.counters import count_on_from
from federation.backup.schema import (
    MADE_BY_MIGRATE,
    ONE_ROW_WHEN_NEW,
    ROUTINE,
    applied_migrations,
    backed_up,
    models_after,
    rebuild_after,
)
from federation.housekeeping.statistics import refresh_statistics
from ratings.base.bulk import insert_rows
from ratings.base.mail import hold_restored_mail
from ratings.following.telling import skip_untold_news
from ratings.lists.guards import guards_lifted
from ratings.reports.notices.rated import skip_untold_dates
from ratings.words import Refusal, say

WRITTEN_AS_TEXT = DateField | TimeField | DurationField | DecimalField | UUIDField
NO_RECORDS = MADE_BY_MIGRATE | ROUTINE
"""These have rows in a database that was only served."""


def restore_backup(path: Path) -> None:
    """Load the rows into the tables that they came from, then migrate to this release."""
    header = check_archive(path)
    migrations = [(app, name) for app, name in header["migrations"]]
    models = models_after(migrations)
    _refuse_unless_empty(models_after(applied_migrations()))
    rebuild_after(migrations)
    try:
        # The inner block lets the guards be put back after a failed statement.
        with transaction.atomic(), guards_lifted(connection), transaction.atomic():
            _clear(models)
            _load(path, models)
            _check_and_analyse(models)
    finally:
        call_command("migrate", verbosity=0, no_backup=True)
    count_on_from(header.get("last_ids", {}), backed_up(models_after(applied_migrations())))
    hold_restored_mail()
    skip_untold_news()
    skip_untold_dates()
    refresh_statistics()


def _refuse_unless_empty(models: list[type[Model]]) -> None:
    for model in backed_up(models):
        label = model._meta.label_lower
        allowed = int(label in ONE_ROW_WHEN_NEW)
        if label not in NO_RECORDS and model._base_manager.order_by()[allowed:].exists():
            raise Refusal(
                say(
                    "The database is not empty: it has rows in {table}. Restore into a new one, "
                    "named by KLASSEMENT_HOME or DATABASE_URL.",
                    table=model._meta.db_table,
                )
            )


def _clear(models: list[type[Model]]) -> None:
    tables = [connection.ops.quote_name(model._meta.db_table) for model in models]
    with connection.cursor() as cursor:
        if connection.vendor == "postgresql":
            cursor.execute(f"LOCK TABLE {', '.join(tables)} IN EXCLUSIVE MODE")
        # Again, now that nobody else can write.
        _refuse_unless_empty(models)
        for table in tables:
            cursor.execute(f"DELETE FROM {table}")


def _load(path: Path, models: list[type[Model]]) -> None:
    by_label = {model._meta.label_lower: model for model in models}
    with tqdm(unit=" rows", disable=None, leave=False, delay=1) as progress:
        for part in read_parts(path):
            if isinstance(part, dict):
                model, names = by_label[part["table"]], part["fields"]
            else:
                _insert(model, names, part)
                progress.update(len(part))


def _insert(model: type[Model], names: list[str], rows: list[list[Any]]) -> None:
    for column, name in enumerate(names):
        if decode := _decoder(model._meta.get_field(name)):  # type: ignore[arg-type]
            for row in rows:
                if row[column] is not None:
                    row[column] = decode(row[column])
    insert_rows(model, names, rows)


def _decoder(field: Field) -> Callable[[str], Any] | None:
    if isinstance(field, BinaryField):
        return b64decode
    if isinstance(field, WRITTEN_AS_TEXT):
        return lambda text: field.get_db_prep_save(field.to_python(text), connection)
    return None


def _check_and_analyse(models: list[type[Model]]) -> None:
    connection.check_constraints()
    with connection.cursor() as cursor:
        for statement in connection.ops.sequence_reset_sql(no_style(), models):
            cursor.execute(statement)
        if connection.vendor == "postgresql":
            for model in models:
                cursor.execute(f"ANALYZE {connection.ops.quote_name(model._meta.db_table)}")
