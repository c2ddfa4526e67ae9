"""Finding corrections, publishing them and verifying, as jobs over all the lists."""

from contextlib import ExitStack
from datetime import date
from typing import Any

from django.contrib.auth.models import User
from django.db import transaction
from django.urls import reverse

from ratings.base.bulk import batches
from ratings.base.jobs import job_task, start_once
from ratings.base.models import Job
from ratings.desk.kit.pages import url_of
from ratings.lists.dates import last_published_date, next_date
from ratings.lists.finding import standard_lists_first
from ratings.lists.marks import marks_on_published
from ratings.lists.models import ChangeMark
from ratings.lists.publish.corrections import (
    PendingCorrection,
    pending_corrections,
    publish_corrections,
)
from ratings.lists.publish.verifying import verify
from ratings.lists.settings.conversions import outdated_conversions, renew_conversions
from ratings.words import Message, say

MOST_LINES = 500


def start_check(by: User | None) -> Job:
    return start_once(check_for_corrections, say("Looking for corrections"), by)


def finished(job: Job, message: Message, url: str, corrects: bool = False) -> dict[str, Any]:
    """Build a job's result. If it `corrects` a published period, it leads to the corrections."""
    url = url_of(start_check(job.started_by)) if corrects else url
    return {"url": url, "message": message.to_json()}


@job_task("corrections.check")
def check_for_corrections(job: Job) -> dict[str, Any]:
    marks = list(marks_on_published().values_list("pk", flat=True))
    lists = standard_lists_first()
    standard_list_ids = {each.standard_list_id for each in lists}
    found: list[dict[str, Any]] = []
    outdated = [[each.name, str(day)] for each in lists for day in outdated_conversions(each)]
    with ExitStack() as trial:
        for done, rating_list in enumerate(lists):
            job.progress(done, len(lists))
            pending = pending_corrections(rating_list)
            found += map(_shown, pending)
            if pending and rating_list.pk in standard_list_ids:
                # Other lists read this one's editions, so publish them on trial and roll back.
                trial.enter_context(transaction.atomic())
                trial.callback(transaction.set_rollback, True)
                publish_corrections(rating_list, "trial", None)
    for ids in batches(marks):
        ChangeMark.objects.filter(pk__in=ids).delete()
    url = reverse("admin:lists_edition_corrections")
    return {"url": url, "editions": found, "conversions": outdated}


@job_task("corrections.renew_conversions")
def convert_again(job: Job) -> dict[str, Any]:
    renewed = sum(
        renew_conversions(each, job.started_by, until=last_published_date(each) or date.min)
        for each in standard_lists_first()
    )
    message = say("The conversion now follows the corrected ratings.")
    return finished(job, message if renewed else say("No conversion needed that."), "", True)


@job_task("corrections.publish")
def publish_all_corrections(job: Job, reason: str, seen: dict[str, list[str]]) -> dict[str, Any]:
    editions = []
    with transaction.atomic():
        for rating_list in standard_lists_first():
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
