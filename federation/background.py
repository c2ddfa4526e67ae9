"""What Celery would do, in threads of `serve`, for an installation without Redis."""

import logging
from collections.abc import Callable
from threading import Event, Thread
from typing import Any

from django.conf import settings
from django.db import connection

from ratings.base.jobs import job_waits, run_waiting_jobs

logger = logging.getLogger(__name__)


class Repeater(Thread):
    """Does its work at once, and again after each pause or call to `wake`."""

    def __init__(self, work: Callable[[], object], seconds: float) -> None:
        # A daemon thread: the work survives being cut off, so exit need not wait for it.
        super().__init__(name=work.__name__, daemon=True)
        self.work, self.seconds, self.woken = work, seconds, Event()

    def wake(self, **signal: Any) -> None:
        self.woken.set()

    def run(self) -> None:
        while True:
            self.woken.clear()
            try:
                self.work()
            except Exception:
                logger.exception("%s failed, and will be tried again", self.name)
            finally:
                connection.close()
            self.woken.wait(self.seconds)


def start_background_work() -> None:
    from ratings.lists.publish.due import run_due

    jobs = Repeater(run_waiting_jobs, settings.RUN_JOBS_SECONDS)
    job_waits.connect(jobs.wake)
    jobs.start()
    Repeater(run_due, settings.RUN_DUE_SECONDS).start()
