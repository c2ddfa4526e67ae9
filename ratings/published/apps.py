from contextlib import suppress
from typing import Any

from django.apps import AppConfig
from django.db.models.signals import post_migrate


class PublishedConfig(AppConfig):
    name = "ratings.published"
    label = "public"  # Stored in table names, backups and permissions.

    def ready(self) -> None:
        post_migrate.connect(_forget_indexes, sender=self)


def _forget_indexes(using: str, apps: Any = None, plan: Any = (), **kwargs: Any) -> None:
    """A migration may change players, or their order, without a line in the log."""
    if plan:
        with suppress(LookupError):  # It migrated to a release that has no such index.
            apps.get_model("public", "IndexColumn").objects.using(using).all().delete()
