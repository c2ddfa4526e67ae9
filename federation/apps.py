import logging
from threading import Thread
from typing import Any

from django.apps import AppConfig
from django.conf import settings
from django.db.backends.signals import connection_created
from django.utils.module_loading import import_string

from federation.database import plan_for_short_queries
from federation.environment import wrong_setting
from ratings.words import Refusal

logger = logging.getLogger(__name__)


class FederationConfig(AppConfig):
    name = "federation"

    def ready(self) -> None:
        from ratings.base.jobs import job_waits
        from ratings.engine.registry import register

        connection_created.connect(plan_for_short_queries)
        for path in settings.RULE_SETS:
            try:
                register(import_string(path))
            except (ImportError, AttributeError, Refusal) as error:
                wrong_setting("KLASSEMENT_RULE_SETS", f"{path} cannot be used: {error}")
        if settings.REDIS_URL:
            job_waits.connect(wake_worker)


def wake_worker(**signal: Any) -> None:
    """Wake a worker from a thread, so no request waits for Redis. Beat covers a lost call."""
    Thread(target=_call_worker, name="wake a worker", daemon=True).start()


def _call_worker() -> None:
    # Imported only now, to keep Celery out of every command's start-up.
    from kombu.exceptions import OperationalError

    from federation.celery import run_waiting_jobs

    try:
        run_waiting_jobs.apply_async(retry=False)
    except OperationalError as error:
        logger.warning("Redis cannot be reached, so the job waits for it: %s", error)
