"""Reads an uploaded file into drafts: at once if it is small, and otherwise in a job."""

import io
from typing import Any

from django.conf import settings
from django.contrib.auth.models import User

from ratings.base.jobs import job_task, start_job
from ratings.base.models import Job, Upload
from ratings.formats.limits import check_size
from ratings.formats.parsing.archives import ZIP_START, open_zip, unpacked_size
from ratings.organisers.steps import after_upload
from ratings.reports.receiving import receive_upload
from ratings.tournaments.models import Category, Report, Tournament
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
    large = _is_large(content)
    upload = Upload.store(name, content, by)
    options = {
        "tournament": tournament and tournament.pk,
        "partial": partial,
        "category": category and category.pk,
        "instead": instead and instead.pk,
    }
    if large:
        title = say("Reading {file}", file=upload.name)
        return start_job(read_upload, title, by, upload=upload.pk, **options)
    return after_upload(_drafts_of(upload, **options))


@job_task("reports.read_upload")
def read_upload(job: Job, upload: int, **options: Any) -> dict[str, str]:
    stored = Upload.objects.filter(pk=upload).first()
    if stored is None:
        raise Refusal(say("This file is no longer there. Upload it again."))
    job.progress(10, 100)
    drafts = _drafts_of(stored, **options)
    job.progress(50, 100)
    return {"url": after_upload(drafts)}


def _is_large(content: bytes) -> bool:
    """Tell whether the file needs a job. Refuse one over the size limits, packed or unpacked."""
    check_size(settings.UPLOAD_LIMITS, size=len(content))
    if content.startswith(ZIP_START):
        with open_zip(io.BytesIO(content), settings.UPLOAD_LIMITS) as archive:
            return unpacked_size(archive) > LARGE_UNPACKED_BYTES
    return len(content) > LARGE_BYTES


def _drafts_of(
    upload: Upload, tournament: Any, partial: Any, category: Any, instead: Any = None
) -> list[Report]:
    return receive_upload(
        upload,
        upload.sent_by,
        settings.UPLOAD_LIMITS,
        instead=Report.objects.filter(pk=instead).first(),
        tournament=Tournament.objects.filter(pk=tournament).first(),
        category=Category.objects.filter(pk=category).first(),
        partial=partial if tournament else None,
    )
