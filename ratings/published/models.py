from django.db import models
from django.utils import timezone


class BuiltFile(models.Model):
    """A download that is too slow to build for each reader. It can always be built again."""

    digest = models.CharField(max_length=64, unique=True)
    """Of all that the file shows, so that a name that has since been hidden is never served."""
    content = models.BinaryField()
    built_at = models.DateTimeField(default=timezone.now)

    def __str__(self) -> str:
        return self.digest
