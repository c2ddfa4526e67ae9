"""The Celery app: `celery -A federation worker` and `celery -A federation beat`.

A message only says "look at the database". Losing one delays the work until the next, and a
second copy finds nothing to do, so nothing rests on acknowledgement or redelivery.
"""

import os
import ssl
from datetime import UTC, datetime
from threading import Thread
from typing import Any
from urllib.parse import urlsplit

from celery import Celery
from django.conf import settings

from federation.environment import wrong_setting

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "federation.settings")
if not settings.REDIS_URL:
    wrong_setting("REDIS_URL", "Celery needs it. Without Redis, `serve` runs what is due.")

STALE_SECONDS = 600
"""Calls that pile up while no worker runs are dropped at this age."""
CHECKED_TLS = {"ssl_cert_reqs": ssl.CERT_REQUIRED}
"""Without it, kombu accepts any certificate. Options in the address take its place."""


def _every(seconds: int, task: str) -> dict[str, Any]:
    long_ago = datetime(2000, 1, 1, tzinfo=UTC)  # so that beat's first call comes at once
    options = {"expires": STALE_SECONDS}
    return {"task": task, "schedule": seconds, "last_run_at": long_ago, "options": options}


app = Celery("klassement")
app.conf.update(
    broker_url=settings.REDIS_URL,
    broker_use_ssl=CHECKED_TLS if urlsplit(settings.REDIS_URL).scheme == "rediss" else False,
    broker_connection_retry_on_startup=True,
    broker_connection_max_retries=None,
    broker_transport_options={
        "socket_connect_timeout": 5,
        "socket_timeout": 30,
        "socket_keepalive": True,
    },
    task_default_queue="klassement",
    task_ignore_result=True,
    # A busy worker must not sit on a list that an idle one could compute.
    worker_prefetch_multiplier=1,
    worker_disable_prefetch=True,
    worker_enable_remote_control=False,
    worker_hijack_root_logger=False,
    # NumPy's memory goes back to the system after a large list. In kilobytes.
    worker_max_memory_per_child=500_000,
    # The schedule needs no file, since due work lives in the database.
    beat_scheduler="celery.beat:Scheduler",
    beat_schedule={
        "run what is due": _every(settings.RUN_DUE_SECONDS, "klassement.run_due"),
        "do chores": _every(settings.RUN_DUE_SECONDS, "klassement.do_chores"),
        "run waiting jobs": _every(settings.RUN_JOBS_SECONDS, "klassement.run_waiting_jobs"),
        "send mail": _every(settings.RUN_JOBS_SECONDS, "klassement.send_mail"),
        "follow changes": _every(settings.RUN_JOBS_SECONDS, "klassement.follow_changes"),
    },
)


@app.task(name="klassement.run_due")
def run_due() -> None:
    """Queue one task for each list, so that lists compute in parallel."""
    from ratings.lists.models import RatingList

    for slug in RatingList.objects.values_list("slug", flat=True):
        run_due_for_list.apply_async([slug], expires=STALE_SECONDS)


@app.task(name="klassement.run_due_for_list")
def run_due_for_list(slug: str) -> None:
    from ratings.lists.publish import due

    due.run_due(only=slug)


@app.task(name="klassement.follow_changes")
def follow_changes() -> None:
    from ratings.lists.publish import due

    due.follow_changes()


@app.task(name="klassement.run_waiting_jobs")
def run_waiting_jobs() -> None:
    from ratings.base import jobs

    jobs.run_waiting_jobs()


@app.task(name="klassement.send_mail")
def send_mail() -> None:
    """Send from a thread, so that a slow mail server keeps no worker from lists and jobs."""
    from federation.background import work_once
    from ratings.base.mail import send_waiting_mail

    Thread(target=work_once, args=[send_waiting_mail], name="send mail", daemon=True).start()


@app.task(name="klassement.do_chores")
def do_chores() -> None:
    from federation import chores

    chores.do_chores()
