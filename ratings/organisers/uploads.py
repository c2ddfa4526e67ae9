"""Reads an uploaded file into drafts: at once if that is quick, and otherwise in a job."""

import io
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from typing import Any

from django.conf import settings
from django.contrib.auth.models import User
from django.db import connection
from django.urls import reverse
from django.utils.http import urlencode

from ratings.base.jobs import job_task, start_once
from ratings.base.models import Job, Upload
from ratings.formats.limits import Limits, TooMuchWork, check_size
from ratings.formats.parsing.archives import ZIP_START, open_zip, unpacked_size
from ratings.formats.parsing.table_layout import ColumnsNeeded
from ratings.organisers.steps import after_upload
from ratings.reports.receiving import receive_upload
from ratings.tournaments.models import Category, Report, Tournament
from ratings.tournaments.models.report import TYPED_FILE
from ratings.words import Refusal, say

LARGE_BYTES = 250_000
LARGE_UNPACKED_BYTES = 2_000_000


def take_file(
    name: str,
    content: bytes,
    by: User,
    *,
    tournament: Tournament | None = None,
    partial: bool | None = None,
    category: Category | None = None,
    instead: Report | None = None,
) -> str | Job:
    """Store and read the file. Return the next page's URL or, if it is large, the job."""
    is_large = _is_large(content)  # Refuses a file over the limits before it is stored.
    options = {
        "tournament": tournament and tournament.pk,
        "partial": partial,
        "category": category and category.pk,
        "instead": instead and instead.pk,
    }
    upload = Upload.store(name, content, by)
    if is_large and not connection.in_atomic_block:
        connection.close()  # PostgreSQL's driver would keep a buffer as large as the file.
    return go_on_with(upload, **options)


def go_on_with(upload: Upload, **options: Any) -> str | Job:
    """Read a stored file. The options are those of `take_file` by id, or `read_before`."""
    if not _is_large(upload.read()):
        with suppress(TooMuchWork):
            return _next_page(upload, options)
    title = say("Reading {file}", file=upload.name)
    return start_once(read_upload, title, upload.sent_by, upload=upload.pk, **options)


@job_task("reports.read_upload")
def read_upload(job: Job, upload: int, **options: Any) -> dict[str, str]:
    stored = Upload.objects.filter(pk=upload).first()
    if stored is None:
        raise Refusal(say("This file is no longer there. Upload it again."))
    job.progress(10, 100)
    return {"url": _next_page(stored, options, job)}


def _next_page(upload: Upload, options: dict[str, Any], job: Job | None = None) -> str:
    try:
        drafts = _drafts_of(upload, replace(settings.UPLOAD_LIMITS, quick=job is None), **options)
    except ColumnsNeeded:
        if upload.name == TYPED_FILE or options.get("read_before"):
            raise
        asked = {name: options.get(name) for name in ("tournament", "partial", "instead")}
        query = urlencode({name: int(each) for name, each in asked.items() if each is not None})
        return f"{reverse('upload_columns', args=[upload.pk])}?{query}".rstrip("?")
    if job:
        job.progress(50, 100)
    return after_upload(drafts)


def _is_large(content: bytes) -> bool:
    """Tell whether its size alone needs a job. Refuse one over the limits, packed or not."""
    check_size(settings.UPLOAD_LIMITS, size=len(content))
    if content.startswith(ZIP_START):
        with open_zip(io.BytesIO(content), settings.UPLOAD_LIMITS) as archive:
            return unpacked_size(archive) > LARGE_UNPACKED_BYTES
    return len(content) > LARGE_BYTES


def _drafts_of(
    upload: Upload,
    limits: Limits,
    tournament: int | None = None,
    partial: bool | None = None,
    category: str | None = None,
    instead: int | None = None,
    read_before: Sequence[int] = (),
) -> list[Report]:
    return receive_upload(
        upload,
        upload.sent_by,
        limits,
        may_ask=upload.name != TYPED_FILE and not read_before,
        read_before=list(Report.objects.filter(pk__in=read_before).order_by("pk")),
        instead=Report.objects.filter(pk=instead or 0).first(),
        tournament=Tournament.objects.filter(pk=tournament or 0).first(),
        category=Category.objects.filter(pk=category).first(),
        partial=partial if tournament else None,
    )
