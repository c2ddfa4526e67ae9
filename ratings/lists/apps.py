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


def _lift_guards(using: str, plan: list[Any], **kwargs: Any) -> None:
    if plan:
        remove_guards(connections[using])


def _put_guards_back(using: str, **kwargs: Any) -> None:
    install_guards(connections[using])
