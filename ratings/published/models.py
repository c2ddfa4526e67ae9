from django.db import models
from django.utils import timezone


class BuiltFile(models.Model):
    """A download that is too slow to build for each reader. It can always be built again."""

    digest = models.CharField(max_length=64, unique=True)
    """A hash of all that the file shows, after one of who is hidden: see `built_files.py`."""
    content = models.BinaryField()
    built_at = models.DateTimeField(default=timezone.now)

    def __str__(self) -> str:
        return self.digest
