"""Clearing jobs, files, draft editions and sessions that have had their time.

Each function reads first, so that SQLite's write lock is taken only if there is work.
"""

from datetime import timedelta

from django.contrib.sessions.models import Session
from django.db import transaction
from django.db.models import Q, QuerySet
from django.utils import timezone

from ratings.base.bulk import batches
from ratings.base.jobs import jobs_of
from ratings.base.models import Change, Job, Upload
from ratings.desk.jobs.corrections import check_for_corrections
from ratings.desk.jobs.imports import store_import
from ratings.desk.jobs.lists import adjust_from_file
from ratings.lab.models import Study
from ratings.lists.dates import next_date
from ratings.lists.marks import marks_on_draft
from ratings.lists.models import Edition, RatingList
from ratings.lists.publish.editions import discard_drafts, locked_list

KEPT = timedelta(days=30)


def clear_jobs() -> None:
    """Delete old jobs, but for those that the desk reads, and those that made a file a record."""
    adjustments = jobs_of(adjust_from_file).filter(result__has_key="message")
    last_check = jobs_of(check_for_corrections).filter(state=Job.State.DONE).values("pk")[:1]
    storing = (jobs_of(store_import) | adjustments).filter(state=Job.State.DONE).values("pk")
    of_studies = Study.objects.exclude(job=None).values("job")
    needed = Q(pk__in=last_check) | Q(pk__in=storing) | Q(pk__in=of_studies)
    old = Job.objects.filter(finished_at__lt=timezone.now() - KEPT).exclude(needed)
    for keys in batches(list(old.values_list("pk", flat=True))):
        Job.objects.filter(pk__in=keys).only("pk").delete()


def clear_uploads() -> None:
    """Delete old files that were refused or abandoned: no report, job or log line names them."""
    old = Upload.objects.filter(sent_at__lt=timezone.now() - KEPT, reports=None, erased=False)
    jobs = Job.objects.filter(arguments__has_key="upload")
    of_jobs = set(jobs.values_list("arguments__upload", flat=True))
    for key, name, sent_at in list(old.values_list("pk", "name", "sent_at")):
        if key in of_jobs:
            continue
        since = Change.objects.filter(at__range=(sent_at, sent_at + KEPT))
        imports = since.filter(subject_type__startswith="players.", subject_key="")
        if name not in imports.values_list("what__values__file", flat=True):
            with transaction.atomic():
                # Whoever makes a report of it holds this lock too.
                Upload.objects.select_for_update().filter(pk=key).exists()
                old.filter(pk=key).only("pk").delete()


def clear_draft_editions() -> None:
    """Delete old drafts that no longer follow from the records. That of a held list stays."""
    for rating_list in RatingList.objects.filter(
        pk__in=_old_drafts().values("rating_date__rating_list")
    ):
        if _has_outdated_draft(rating_list):
            with locked_list(rating_list):
                if _has_outdated_draft(rating_list):
                    discard_drafts(rating_list)


def _old_drafts() -> QuerySet[Edition]:
    return Edition.objects.filter(published_at=None, computed_at__lt=timezone.now() - KEPT)


def _has_outdated_draft(rating_list: RatingList) -> bool:
    drafts = _old_drafts().filter(rating_date__rating_list=rating_list)
    return any(
        day != next_date(rating_list) or (not held and marks_on_draft(rating_list).exists())
        for day, held in drafts.values_list("rating_date__date", "rating_date__held_because")
    )


def clear_sessions() -> None:
    expired = Session.objects.filter(expire_date__lt=timezone.now())
    if expired.exists():
        expired.delete()
