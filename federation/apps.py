import logging
from threading import Thread
from typing import Any

from django.apps import AppConfig
from django.conf import settings

logger = logging.getLogger(__name__)


class FederationConfig(AppConfig):
    name = "federation"

    def ready(self) -> None:
        from ratings.base.jobs import job_waits

        if settings.REDIS_URL:
            job_waits.connect(wake_worker)


def wake_worker(**signal: Any) -> None:
    """From a thread, so that no request waits for Redis. Beat makes up for a lost call."""
    Thread(target=_call_worker, name="wake a worker", daemon=True).start()


def _call_worker() -> None:
    # Imported only now, to keep Celery out of every command's start-up.
    from kombu.exceptions import OperationalError

    from federation.celery import run_waiting_jobs

    try:
        run_waiting_jobs.apply_async(retry=False)
    except OperationalError as error:
        logger.warning("Redis cannot be reached, so the job waits for it: %s", error)
