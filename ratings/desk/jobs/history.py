"""The jobs that preview and store a list's history, and remove a date from it."""

from dataclasses import replace
from datetime import date
from typing import Any

from django.conf import settings
from django.db import transaction
from django.urls import reverse

from ratings.base.jobs import job_task
from ratings.base.models import Job, Upload
from ratings.desk.jobs.import_lines import MOST_LINES
from ratings.history.importing import import_history
from ratings.history.outcome import Outcome
from ratings.history.removing import remove_past_date
from ratings.lists.dates import list_named
from ratings.words import Message, Refusal, say


@job_task("history.preview")
def preview_history(job: Job, upload: int, slug: str, day: str) -> dict[str, Any]:
    file = Upload.objects.get(pk=upload)
    outcome = _import(job, file, slug, day, dry_run=True)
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
@transaction.atomic
def store_history(job: Job, upload: int, slug: str, day: str, fingerprint: str) -> dict[str, Any]:
    """Store what the preview showed, and delete the upload, which names everyone there ever was."""
    file = Upload.objects.filter(pk=upload).first()
    if file is None:
        return _done(Outcome().summary())
    outcome = _import(job, file, slug, day, dry_run=False)
    if outcome.changes and outcome.fingerprint != fingerprint:
        raise Refusal(
            say("The records have changed since the preview, so nothing was stored. Import again.")
        )
    file.delete()
    return _done(outcome.summary())


@job_task("history.remove")
def remove_history(job: Job, slug: str, day: str) -> dict[str, Any]:
    return _done(remove_past_date(list_named(slug), date.fromisoformat(day), job.started_by))


def _import(job: Job, file: Upload, slug: str, day: str, dry_run: bool) -> Outcome:
    return import_history(
        list_named(slug),
        [(file.name, file.read())],
        job.started_by,
        day=date.fromisoformat(day) if day else None,
        dry_run=dry_run,
        limits=replace(settings.UPLOAD_LIMITS, file_bytes=None, players=None),
    )


def _done(message: Message) -> dict[str, Any]:
    return {"url": reverse("admin:lists_pastlist_changelist"), "message": message.to_json()}
