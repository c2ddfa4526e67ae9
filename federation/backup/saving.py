"""Writing a backup while the site runs."""

from collections.abc import Iterator
from pathlib import Path
from typing import Any

from django.db.models import BinaryField, F, Field, JSONField, Max, Model, TextField
from django.db.models.functions import Cast, Length
from django.utils import timezone
from tqdm import tqdm

from federation.backup.archive import write_archive
from federation.backup.counters import last_ids
from federation.backup.schema import applied_migrations, backed_up, models_after, stored_fields
from ratings.base.bulk import batches
from ratings.base.locks import consistent_read
from ratings.words import Refusal, say

BATCH_ROWS, BATCH_BYTES = 5_000, 8_000_000


def write_backup(path: Path, quietly: bool = False) -> None:
    with consistent_read():
        migrations = applied_migrations()
        if not migrations:
            raise Refusal(say("The database is not set up, so there is nothing to back up."))
        models = backed_up(models_after(migrations))
        header = {"made_at": timezone.now(), "migrations": migrations, "last_ids": last_ids(models)}
        write_archive(path, header, _parts(models, quietly))


def _parts(models: list[type[Model]], quietly: bool) -> Iterator[Any]:
    for model in tqdm(models, unit=" tables", disable=quietly or None, leave=False, delay=1):
        fields = stored_fields(model)
        yield {"table": model._meta.label_lower, "fields": [field.name for field in fields]}
        rows = model._base_manager.order_by("pk").values_list(*map(_stored_value, fields))
        size = _batch_size(model, fields)
        yield from batches(rows.iterator(size), size)


def _stored_value(field: Field) -> Any:
    """Select a field's value. JSON goes as text, which keeps JSON's null apart from SQL's."""
    return Cast(field.attname, TextField()) if isinstance(field, JSONField) else F(field.attname)


def _batch_size(model: type[Model], fields: list[Field]) -> int:
    """Return how many rows to read at once: thousands of small ones, or one large file."""
    bulky = [field for field in fields if isinstance(field, BinaryField | JSONField)]
    longest = model._base_manager.aggregate(
        **{f"longest_{field.name}": Max(Length(_stored_value(field)), default=0) for field in bulky}
    )
    return min(BATCH_ROWS, 1 + BATCH_BYTES // (1 + sum(longest.values())))
