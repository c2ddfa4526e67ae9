"""The desk's page of backups, and what the front page says of them."""

from dataclasses import dataclass
from datetime import date, timedelta
from typing import Any

from django.contrib import admin
from django.core.exceptions import PermissionDenied
from django.db import connection
from django.http import FileResponse, HttpRequest, HttpResponse
from django.template.response import TemplateResponse
from django.utils import timezone
from django.utils.translation import gettext

from ratings.base.backups import (
    BackupStatus,
    KeptBackup,
    backup_folder,
    kept_backups,
    writes_daily_backups,
)
from ratings.base.changes import record_change
from ratings.base.models import Federation
from ratings.desk.kit.pages import user_of
from ratings.words import Message, Refusal, say


@dataclass(frozen=True)
class Backups:
    kept: list[KeptBackup]
    """Newest first."""
    daily: bool
    current_on: date | None
    """The last day on which the records were as in the newest."""
    problem: Message | None

    @property
    def warning(self) -> Message | None:
        if not self.daily:
            return None
        if self.problem:
            return say("The daily backup failed. {problem}", problem=self.problem)
        if self.current_on is None:
            return say("There is no backup yet. If the database is lost, so are all the records.")
        if self.current_on < timezone.localdate() - timedelta(days=1):
            return say(
                "The newest backup has the records as they were on {day}. "
                "Check that the server is running its job.",
                day=self.current_on,
            )
        return None


def backups_now() -> Backups:
    kept, status = kept_backups()[::-1], BackupStatus.load()
    current_on = status.current_on(kept[0]) if kept else None
    return Backups(kept, writes_daily_backups(), current_on, status.problem)


def backups_page(request: HttpRequest) -> HttpResponse | FileResponse:
    if request.method == "POST":
        return _download(request)
    context: dict[str, Any] = {
        "title": gettext("Backups"),
        "backups": backups_now(),
        "folder": backup_folder(),
        "on_postgresql": connection.vendor == "postgresql",
    }
    frame = admin.site.each_context(request)
    return TemplateResponse(request, "admin/desk/backups.html", frame | context)


def _download(request: HttpRequest) -> FileResponse:
    """Hand a backup to a superuser. Nobody else may have everyone's second-factor secrets."""
    if not request.user.is_superuser:
        raise PermissionDenied
    backup = next((each for each in kept_backups() if each.name == request.POST.get("name")), None)
    if backup is None:
        raise Refusal(say("That backup is no longer kept."))
    what = say("Downloaded the backup of {day}.", day=backup.day)
    record_change(user_of(request), Federation(), what)
    return FileResponse(
        backup.path.open("rb"), as_attachment=True, content_type="application/octet-stream"
    )
