"""Finding corrections, publishing them and verifying, as jobs over all the lists."""

from collections.abc import Callable
from contextlib import ExitStack
from datetime import date
from typing import Any

from django.contrib.auth.models import User
from django.db import transaction
from django.urls import reverse

from ratings.base.bulk import batches
from ratings.base.jobs import job_task, jobs_of, start_job
from ratings.base.models import Job
from ratings.desk.kit import url_of
from ratings.lists.dates import last_published_date, next_date
from ratings.lists.marks import marks_on_published
from ratings.lists.models import ChangeMark, RatingList
from ratings.lists.publish.corrections import (
    PendingCorrection,
    pending_corrections,
    publish_corrections,
)
from ratings.lists.publish.verifying import verify
from ratings.lists.settings.conversions import outdated_conversions, renew_conversions
from ratings.words import Message, say

MOST_LINES = 500


def start_once(task: Callable[..., Any], title: Message, by: User | None, **arguments: Any) -> Job:
    """Start the job, or return the same one if it waits last in line, as after a double press."""
    last = Job.objects.filter(state=Job.State.WAITING).first()
    if last and jobs_of(task).filter(pk=last.pk, started_by=by) and last.arguments == arguments:
        return last
    return start_job(task, title, by, **arguments)


def start_check(by: User | None) -> Job:
    return start_once(check, say("Looking for corrections"), by)


def finished(job: Job, message: Message, url: str, corrects: bool = False) -> dict[str, Any]:
    """A job's result. One that `corrects` a published period leads on to the corrections."""
    url = url_of(start_check(job.started_by)) if corrects else url
    return {"url": url, "message": message.to_json()}


@job_task("corrections.check")
def check(job: Job) -> dict[str, Any]:
    marks = list(marks_on_published().values_list("pk", flat=True))
    lists = _standard_lists_first()
    leaned_on = {each.standard_list_id for each in lists}
    found: list[dict[str, Any]] = []
    outdated = [[each.name, str(day)] for each in lists for day in outdated_conversions(each)]
    with ExitStack() as trial:
        for done, rating_list in enumerate(lists):
            job.progress(done, len(lists))
            pending = pending_corrections(rating_list)
            found += map(_shown, pending)
            if pending and rating_list.pk in leaned_on:
                # Lists that fall back on this one read its editions, so try it, and undo that.
                trial.enter_context(transaction.atomic())
                trial.callback(transaction.set_rollback, True)
                publish_corrections(rating_list, "trial", None)
    for keys in batches(marks):
        ChangeMark.objects.filter(pk__in=keys).delete()
    url = reverse("admin:lists_edition_corrections")
    return {"url": url, "editions": found, "conversions": outdated}


@job_task("corrections.renew_conversions")
def renew(job: Job) -> dict[str, Any]:
    renewed = sum(
        renew_conversions(each, job.started_by, until=last_published_date(each) or date.min)
        for each in _standard_lists_first()
    )
    message = say("The conversion now follows the corrected ratings.")
    return finished(job, message if renewed else say("No conversion needed that."), "", True)


@job_task("corrections.publish")
def publish(job: Job, reason: str, seen: dict[str, list[str]]) -> dict[str, Any]:
    editions = []
    with transaction.atomic():
        for rating_list in _standard_lists_first():
            digests = seen.get(rating_list.slug, [])
            editions += publish_corrections(rating_list, reason, job.started_by, seen=digests)
            # So that live ratings start from the corrected list.
            renew_conversions(rating_list, job.started_by, since=next_date(rating_list))
    message = say("Corrected editions published: {count}.", count=len(editions))
    return finished(job, message, reverse("admin:lists_edition_changelist"))


@job_task("editions.verify")
def verify_editions(job: Job) -> dict[str, Any]:
    verdict = verify()
    return {
        "url": reverse("admin:lists_edition_verified", args=[job.pk]),
        "checked": verdict.checked,
        "faults": [fault.to_json() for fault in verdict.faults],
        "pending": [str(each.edition.rating_date) for each in verdict.pending],
    }


def _standard_lists_first() -> list[RatingList]:
    return sorted(RatingList.objects.all(), key=lambda each: each.standard_list_id is not None)


def _shown(pending: PendingCorrection) -> dict[str, Any]:
    edition, rating_date = pending.edition, pending.edition.rating_date
    return {
        "edition": edition.pk,
        "slug": rating_date.rating_list.slug,
        "list": rating_date.rating_list.name,
        "day": str(rating_date.date),
        "number": edition.number + 1,
        "digest": pending.digest,
        "count": len(pending.differences),
        "lines": pending.differences[:MOST_LINES],
    }
