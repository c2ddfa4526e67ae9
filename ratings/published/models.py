from django.db import models
from django.utils import timezone

from ratings.lists.models import Edition


class BuiltFile(models.Model):
    """A download that is too slow to build for each reader. It can always be built again."""

    digest = models.CharField(max_length=64, unique=True)
    """A hash of all that the file shows, after one of who is hidden: see `built_files.py`."""
    content = models.BinaryField()
    built_at = models.DateTimeField(default=timezone.now)

    def __str__(self) -> str:
        return self.digest


class IndexColumn(models.Model):
    """A column of a long edition's index: see `index/columns.py`. It can always be built again."""

    # No constraint, so that what is derived never stands in the way of a change.
    edition = models.ForeignKey(Edition, models.DO_NOTHING, related_name="+", db_constraint=False)
    version = models.CharField(max_length=64)
    name = models.SlugField(db_index=False)
    number_type = models.CharField(max_length=8)
    values = models.JSONField()
    # Keep last: SQLite reads through a large value to reach later columns.
    numbers = models.BinaryField()

    class Meta:
        default_permissions = ()

    def __str__(self) -> str:
        return f"{self.edition_id}: {self.name}"
