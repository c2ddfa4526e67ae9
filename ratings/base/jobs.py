"""Starting and running long work. A Celery worker runs it, or `serve` where there is none."""

import json
import logging
from collections.abc import Callable
from importlib import import_module
from typing import Any, TypeVar

from django.conf import settings
from django.contrib.auth.models import User
from django.db import InterfaceError, OperationalError, transaction
from django.db.models import QuerySet
from django.dispatch import Signal
from django.utils import timezone

from ratings.base.faults import FULL_DISK, disk_is_nearly_full, fault_in_words, is_full_disk
from ratings.base.locks import try_lock
from ratings.base.mail import mail_staff
from ratings.base.models import Job
from ratings.words import Message, Refusal, joined, say

logger = logging.getLogger(__name__)

job_waits = Signal()
jobs_done = Signal()
"""Sent after each look for waiting jobs, which is a time to tidy up."""
MOST_ATTEMPTS = 3
LOCK_SLOTS = 64
UNFINISHED = [Job.State.WAITING, Job.State.RUNNING]


Task = TypeVar("Task", bound=Callable[..., Any])
_tasks: dict[str, Callable[..., Any]] = {}


def job_task(name: str) -> Callable[[Task], Task]:
    """Register a job function under a stored name, which must never change.

    List its module in JOB_MODULES. It must be idempotent: it runs again if its worker dies.
    """

    def register(task: Task) -> Task:
        _tasks[name] = task
        task.job_name = name  # type: ignore[attr-defined]
        return task

    return register


def jobs_of(task: Any) -> QuerySet[Job]:
    return Job.objects.filter(task=task.job_name)


def start_job(task: Any, title: Message, by: User | None, **arguments: Any) -> Job:
    """Have `task(job, **arguments)` run soon. Its arguments and result are JSON values."""
    job = Job.objects.create(
        task=task.job_name,
        title=title.to_json(),
        arguments=arguments,
        started_by=by,
    )
    transaction.on_commit(lambda: job_waits.send_robust(Job))
    return job


def start_once(task: Any, title: Message, by: User | None, **arguments: Any) -> Job:
    """Start the job, unless the newest waiting one is identical, as after a double click."""
    last = Job.objects.filter(state=Job.State.WAITING).first()
    if last and jobs_of(task).filter(pk=last.pk, started_by=by) and last.arguments == arguments:
        return last
    return start_job(task, title, by, **arguments)


def run_waiting_jobs() -> None:
    """Run every unfinished job that no other process has locked."""
    unfinished = Job.objects.filter(state__in=UNFINISHED).order_by("id")
    last = 0
    while key := unfinished.filter(id__gt=last).values_list("id", flat=True).first():
        last = key
        with try_lock(f"job-{key % LOCK_SLOTS}") as taken:
            if taken and (job := unfinished.filter(id=key).first()):
                _run(job)
    jobs_done.send(Job)


def _run(job: Job) -> None:
    job.attempts += 1
    if job.attempts > MOST_ATTEMPTS:
        cut_short = say("It was cut short {count} times.", count=MOST_ATTEMPTS)
        _fail(job, joined(cut_short, FULL_DISK) if disk_is_nearly_full() else cut_short)
    else:
        job.state = Job.State.RUNNING
        job.save(update_fields=["state", "attempts"])
        try:
            result = _task_named(job.task)(job, **job.arguments)
            job.result = json.loads(json.dumps(result, allow_nan=False))
            job.state, job.percent = Job.State.DONE, 100
        except Refusal as refusal:
            job.state, job.problem = Job.State.REFUSED, refusal.message.to_json()
        except Exception as error:
            if isinstance(error, OperationalError | InterfaceError) and not is_full_disk(error):
                # The database went away, and took the lock with it. That is no fault of the job's.
                logger.exception("Job %s lost the database, and will be tried again", job.pk)
                return
            logger.exception("Job %s failed", job.pk)
            _fail(job, fault_in_words(error))
    job.finished_at = timezone.now()
    job.save()


def _task_named(name: str) -> Callable[..., Any]:
    for module in settings.JOB_MODULES:
        import_module(module)
    return _tasks[name]


def _fail(job: Job, problem: Message) -> None:
    job.state, job.problem = Job.State.FAILED, problem.to_json()
    mail_staff(say("A job failed: {title}", title=Message.from_json(job.title)), problem)
