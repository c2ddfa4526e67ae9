import logging
from threading import Lock, Thread, Timer
from typing import Any

from django.apps import AppConfig
from django.conf import settings
from django.core import checks
from django.db.backends.signals import connection_created
from django.db.models.signals import pre_migrate
from django.utils.module_loading import import_string

from federation.checks import check_mailed_links
from federation.database import plan_for_short_queries, require_utf8
from federation.environment import wrong_setting
from ratings.words import Refusal

logger = logging.getLogger(__name__)

BURST_SECONDS = 2
_call_planned = Lock()


class FederationConfig(AppConfig):
    name = "federation"

    def ready(self) -> None:
        from ratings.base.jobs import job_waits
        from ratings.base.mail import mail_waits
        from ratings.engine.registry import register
        from ratings.lists.marks import lists_changed

        connection_created.connect(plan_for_short_queries)
        checks.register(check_mailed_links)
        pre_migrate.connect(require_utf8)
        for path in settings.RULE_SETS:
            try:
                register(import_string(path))
            except (ImportError, AttributeError, Refusal) as error:
                wrong_setting("KLASSEMENT_RULE_SETS", f"{path} cannot be used: {error}")
        if settings.REDIS_URL:
            job_waits.connect(wake_worker)
            mail_waits.connect(wake_sender)
            lists_changed.connect(wake_follower)


def wake_worker(**signal: Any) -> None:
    """Wake a worker from a thread, so no request waits for Redis. Beat covers a lost call."""
    Thread(
        target=_call_worker, args=["run_waiting_jobs"], name="wake a worker", daemon=True
    ).start()


def wake_sender(**signal: Any) -> None:
    Thread(target=_call_worker, args=["send_mail"], name="wake a sender", daemon=True).start()


def wake_follower(**signal: Any) -> None:
    """Have a worker follow the changes shortly, with one call for all that come until then."""
    if _call_planned.acquire(blocking=False):
        timer = Timer(BURST_SECONDS, _call_follower)
        timer.daemon = True
        timer.start()


def _call_follower() -> None:
    _call_planned.release()
    _call_worker("follow_changes")


def _call_worker(task: str) -> None:
    # Imported only now, to keep Celery out of every command's start-up.
    from kombu.exceptions import OperationalError

    from federation.celery import app

    try:
        app.tasks[f"klassement.{task}"].apply_async(retry=False)
    except OperationalError as error:
        logger.warning("Redis cannot be reached, so the job waits for it: %s", error)
