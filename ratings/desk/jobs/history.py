"""The jobs that preview and store a list's history, and remove a date from it.

An old file may name people who have been erased, so its upload is kept only while it is needed.
"""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from datetime import date, timedelta
from typing import Any

from django.conf import settings
from django.db import transaction
from django.urls import reverse
from django.utils import timezone

from ratings.base.jobs import job_task, jobs_of
from ratings.base.models import Job, Upload
from ratings.desk.jobs.import_lines import MOST_LINES
from ratings.history.importing import import_history
from ratings.history.layouts import Layouts
from ratings.history.outcome import Outcome
from ratings.history.removing import remove_past_date
from ratings.lists.finding import list_named
from ratings.words import Message, Refusal, say

PREVIEW_LASTS = timedelta(days=1)


@job_task("history.preview")
def preview_history(
    job: Job, upload: int, sha256: str, slug: str, day: str, columns: str = ""
) -> dict[str, Any]:
    with _using(upload, sha256) as file:
        outcome = _import(job, file, slug, day, columns, dry_run=True)
    if not outcome.changes:
        file.delete()
    return {
        "url": reverse("admin:lists_pastlist_import_preview", args=[job.pk]),
        "file": file.name,
        "changes": outcome.changes,
        "summary": outcome.summary().to_json(),
        "line_count": len(outcome.lines),
        "lines": [
            {"day": str(line.day), "file": line.name, "what": line.what.to_json()}
            for line in outcome.lines[:MOST_LINES]
        ],
        "note_count": len(outcome.notes),
        "notes": [note.to_json() for note in outcome.notes[:MOST_LINES]],
        "fingerprint": outcome.fingerprint,
    }


@job_task("history.store")
def store_history(
    job: Job, upload: int, sha256: str, slug: str, day: str, fingerprint: str, columns: str = ""
) -> dict[str, Any]:
    """Store exactly what the preview showed."""
    with _using(upload, sha256) as file, transaction.atomic():
        outcome = _import(job, file, slug, day, columns, dry_run=False)
        if outcome.changes and outcome.fingerprint != fingerprint:
            cause = say(
                "The records have changed since the preview, so nothing was stored. Import again."
            )
            raise Refusal(cause)
        file.delete()
    return _done(outcome.summary())


@job_task("history.remove")
def remove_history(job: Job, slug: str, day: str) -> dict[str, Any]:
    return _done(remove_past_date(list_named(slug), date.fromisoformat(day), job.started_by))


def delete_unconfirmed_uploads(**kwargs: Any) -> None:
    """Delete the files of previews that nobody confirmed in time. Receives `jobs_done`."""
    stale = jobs_of(preview_history).filter(finished_at__lt=timezone.now() - PREVIEW_LASTS)
    for each in stale.values_list("arguments", flat=True):
        # After a restore, another upload may have the id of a deleted one.
        if (
            kept := Upload.objects.filter(pk=each["upload"], sha256=each["sha256"], reports=None)
            .only("pk")
            .first()
        ):
            kept.delete()


@contextmanager
def _using(upload: int, sha256: str) -> Iterator[Upload]:
    """Give the upload, and delete it if it is refused."""
    file = Upload.objects.filter(pk=upload, sha256=sha256).first()
    if file is None:
        raise Refusal(say("This file is no longer kept. Send it again."))
    try:
        yield file
    except Refusal:
        file.delete()
        raise


def _import(job: Job, file: Upload, slug: str, day: str, columns: str, dry_run: bool) -> Outcome:
    return import_history(
        list_named(slug),
        [(file.name, file.read())],
        job.started_by,
        day=date.fromisoformat(day) if day else None,
        dry_run=dry_run,
        limits=replace(settings.UPLOAD_LIMITS, file_bytes=None, players=None),
        layouts=Layouts.of({"columns": [columns]}),
    )


def _done(message: Message) -> dict[str, Any]:
    return {"url": reverse("admin:lists_pastlist_changelist"), "message": message.to_json()}
