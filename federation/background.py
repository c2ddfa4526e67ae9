"""What Celery would do, in threads of `serve`, for an installation without Redis."""

import logging
import time
from collections.abc import Callable
from threading import Event, Thread
from typing import Any

from django.conf import settings
from django.db import connection

from federation.chores import do_chores
from ratings.base.jobs import job_waits, run_waiting_jobs
from ratings.base.mail import mail_waits, send_waiting_mail

logger = logging.getLogger(__name__)

QUIET_SECONDS, LONGEST_BURST_SECONDS = 1, 10


def work_once(work: Callable[[], object]) -> None:
    """Do the work in a thread that is no request's: log a fault, and close the connection."""
    try:
        work()
    except Exception:
        logger.exception("%s failed, and will be tried again", work.__name__)
    finally:
        connection.close()


class Repeater(Thread):
    """Does its work at once, and again after each pause or call to `wake`.

    With `quiet`, it waits until calls have stopped for that long, and so works once for a burst.
    """

    def __init__(self, work: Callable[[], object], seconds: float, quiet: float = 0) -> None:
        # A daemon thread: the work survives being cut off, so exit need not wait for it.
        super().__init__(name=work.__name__, daemon=True)
        self.work, self.seconds, self.woken = work, seconds, Event()
        self.quiet = quiet

    def wake(self, **signal: Any) -> None:
        self.woken.set()

    def run(self) -> None:
        while True:
            self.woken.clear()
            work_once(self.work)
            if self.woken.wait(self.seconds) and self.quiet:
                self._wait_for_quiet()

    def _wait_for_quiet(self) -> None:
        latest = time.monotonic() + LONGEST_BURST_SECONDS
        while self.woken.is_set() and time.monotonic() < latest:
            self.woken.clear()
            time.sleep(self.quiet)


def start_background_work() -> None:
    from ratings.lists.marks import lists_changed
    from ratings.lists.publish.due import follow_changes, run_due

    jobs = Repeater(run_waiting_jobs, settings.RUN_JOBS_SECONDS)
    job_waits.connect(jobs.wake)
    jobs.start()
    sender = Repeater(send_waiting_mail, settings.RUN_JOBS_SECONDS)
    mail_waits.connect(sender.wake)
    sender.start()
    Repeater(run_due, settings.RUN_DUE_SECONDS).start()
    Repeater(do_chores, settings.RUN_DUE_SECONDS).start()
    follower = Repeater(follow_changes, settings.RUN_JOBS_SECONDS, QUIET_SECONDS)
    lists_changed.connect(follower.wake)
    follower.start()
