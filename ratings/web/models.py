from django.db import models
from django.utils import timezone


class FormUse(models.Model):
    """One use of a rate-limited form. `key` is a keyed hash of the form and its sender."""

    key = models.CharField(max_length=64, db_index=True)
    at = models.DateTimeField(default=timezone.now, db_index=True)

    class Meta:
        # The label is stored in the table name and in backups. Its migrations are in `accounts`.
        app_label = "organisers"
        default_permissions = ()

    def __str__(self) -> str:
        return f"{self.at:%Y-%m-%d %H:%M}"
