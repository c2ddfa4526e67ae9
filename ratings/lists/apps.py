from contextlib import suppress
from typing import Any

from django.apps import AppConfig
from django.db import connections
from django.db.models.signals import post_migrate, pre_migrate
from django.utils.translation import gettext_lazy as _

from ratings.lists.guards import install_guards, remove_guards


class ListsConfig(AppConfig):
    name = "ratings.lists"
    verbose_name = _("Lists")

    def ready(self) -> None:
        # These import models, which are not loaded before now.
        from ratings.base.changes import change_recorded
        from ratings.lists.marks import mark_change

        change_recorded.connect(mark_change)
        pre_migrate.connect(_lift_guards, sender=self)
        post_migrate.connect(_put_guards_back, sender=self)
        post_migrate.connect(_forget_live_rankings, sender=self)


def _lift_guards(using: str, plan: list[Any], **kwargs: Any) -> None:
    if plan:
        remove_guards(connections[using])


def _forget_live_rankings(using: str, apps: Any = None, plan: Any = (), **kwargs: Any) -> None:
    """A migration changes records without marking any list."""
    if plan:
        with suppress(LookupError):  # It migrated to a release that has no live rankings.
            apps.get_model("lists", "LiveRanking").objects.using(using).all().delete()


def _put_guards_back(using: str, **kwargs: Any) -> None:
    install_guards(connections[using])
