"""Creates the staff groups. Permissions are given per app, so new models are covered."""

from typing import Any

from django.apps import apps as installed
from django.apps.registry import Apps
from django.contrib.auth.management import create_permissions
from django.db.models import Q

OFFICER = "Rating officer"
SECRETARY = "Membership secretary"
AUDITOR = "Read-only auditor"


def _of(*labels: str) -> Q:
    return Q(content_type__app_label__in=labels)


def _rights(ours: list[str]) -> dict[str, Q]:
    viewing = Q(codename__startswith="view_")
    private = Q(codename__in=["view_upload", "view_mail"])
    return {
        OFFICER: _of(*ours),
        SECRETARY: _of("players") | (_of("lists", "tournaments", "base") & viewing & ~private),
        AUDITOR: _of(*ours, "auth") & viewing,
    }


def update_groups(using: str, apps: Apps = installed, **kwargs: Any) -> None:
    try:
        groups = apps.get_model("auth", "Group").objects.using(using)
        permissions = apps.get_model("auth", "Permission").objects.using(using)
    except LookupError:  # Only some apps have been migrated.
        return
    configs = list(installed.get_app_configs())
    for config in configs:
        create_permissions(config, verbosity=0, using=using, apps=apps)
    ours = [config.label for config in configs if config.name.startswith("ratings.")]
    for name, rights in _rights(ours).items():
        group, _ = groups.get_or_create(name=name)
        group.permissions.set(permissions.filter(rights))
