"""Empty the jobs of an erasure, which hold the name only while staff are deciding."""

from datetime import timedelta

from django.db.models import QuerySet
from django.utils import timezone

from ratings.base.models import Job
from ratings.members.erasing.identity import Person
from ratings.players.models import Player

PREVIEW_TASK, ERASE_TASK = OWN_TASKS = ("members.preview_erasure", "members.erase")
PREVIEW_LASTS = timedelta(days=1)


def forget_previews_of(person: Person) -> None:
    """Empty every preview of the person, and those of other people that quote their name."""
    for job in _unemptied():
        texts = str([job.arguments, job.result])
        if job.arguments.get("player") in person.keys or any(
            mention.sure for mention in person.finder.find(texts)
        ):
            forget(job)


def forget_old_previews() -> None:
    """Empty the previews that nobody confirmed in time, or that ended after their erasure."""
    for job in _unemptied():
        is_old = job.finished_at and abs(timezone.now() - job.finished_at) > PREVIEW_LASTS
        is_gone = Player.objects.filter(pk=job.arguments.get("player", 0), erased=True).exists()
        if is_old or is_gone or job.state != Job.State.DONE:
            forget(job)


def forget(job: Job) -> None:
    """Keep only the job's addresses: its own page, and the erasure that it led to."""
    kept = {key: each for key, each in (job.result or {}).items() if key in ("url", "confirmed")}
    Job.objects.filter(pk=job.pk).update(arguments={}, result=kept or None)


def _unemptied() -> QuerySet[Job]:
    return Job.objects.filter(task__in=OWN_TASKS, finished_at__isnull=False).exclude(arguments={})
