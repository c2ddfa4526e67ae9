"""From a file to its drafts: at once if it is small, and otherwise by a job."""

import io
from typing import Any

from django.conf import settings
from django.contrib.auth.models import User

from ratings.base.jobs import start_job
from ratings.base.models import Job, Upload
from ratings.formats.archives import ZIP_START, open_zip, unpacked_size
from ratings.formats.sizes import check_size
from ratings.organisers.steps import after_upload, is_named_after_its_file
from ratings.reports.details import set_details
from ratings.reports.receiving import receive_upload
from ratings.reports.returning import withdraw_report
from ratings.tournaments.locking import one_at_a_time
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
    partial: bool = False,
    category: Category | None = None,
) -> str | Job:
    """The address of the next step, or the job whose result has it under "url"."""
    large = _is_large(content)
    upload = Upload.store(name, content, by)
    wishes = {
        "tournament": tournament and tournament.pk,
        "partial": partial,
        "category": category and category.pk,
    }
    if large:
        title = say("Reading {file}", file=upload.name)
        return start_job(read_upload, title, by, upload=upload.pk, **wishes)
    return after_upload(_drafts_of(upload, **wishes))


def read_upload(job: Job, upload: int, **wishes: Any) -> dict[str, str]:
    stored = Upload.objects.filter(pk=upload).first()
    if stored is None:
        raise Refusal(say("This file is no longer there. Upload it again."))
    job.progress(10, 100)
    drafts = _drafts_of(stored, **wishes)
    job.progress(50, 100)
    return {"url": after_upload(drafts)}


def discard_draft(key: int | None, by: User) -> None:
    """The user's own draft, which a corrected one has replaced. Any other report is left alone."""
    with one_at_a_time():
        for draft in Report.objects.filter(pk=key or 0, sender=by, state=Report.State.DRAFT):
            withdraw_report(draft, by)


def _is_large(content: bytes) -> bool:
    """Refuses what is past the limits in bytes, packed or unpacked, without reading it."""
    check_size(settings.UPLOAD_LIMITS, size=len(content))
    if content.startswith(ZIP_START):
        with open_zip(io.BytesIO(content), settings.UPLOAD_LIMITS) as archive:
            return unpacked_size(archive) > LARGE_UNPACKED_BYTES
    return len(content) > LARGE_BYTES


def _drafts_of(upload: Upload, tournament: Any, partial: Any, category: Any) -> list[Report]:
    try:
        drafts = receive_upload(upload, upload.sent_by, settings.UPLOAD_LIMITS)
    except Refusal:
        upload.delete()
        raise
    # Which of several events is meant, only their names can say.
    if len(drafts) == 1 and tournament:
        _attach(drafts[0], Tournament.objects.get(pk=tournament), partial)
    elif len(drafts) == 1 and category:
        set_details(drafts[0], by=upload.sent_by, category=Category.objects.get(pk=category))
    return drafts


def _attach(draft: Report, tournament: Tournament, partial: bool) -> None:
    """What the tournament knows need not be asked again."""
    details: dict[str, Any] = {"category": tournament.category}
    if partial or not draft.name or is_named_after_its_file(draft):
        details["name"] = tournament.name
    if draft.end is None and not partial:
        details |= {"start": tournament.start, "end": tournament.end}
    set_details(draft, by=draft.sender, tournament=tournament, partial=partial, **details)
