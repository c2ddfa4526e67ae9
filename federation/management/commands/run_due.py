from contextlib import suppress
from datetime import date
from typing import Any

from django.core.management.base import CommandError
from django.db import DatabaseError
from django.utils import timezone

from federation.chores import do_chores
from ratings.base import commands
from ratings.base.jobs import run_waiting_jobs
from ratings.base.mail import send_waiting_mail
from ratings.base.models import LastRun
from ratings.lists.compute.live_ranking import refresh_rankings
from ratings.lists.dates import next_date
from ratings.lists.models import RatingList
from ratings.lists.publish.due import run_due
from ratings.words import Message

CATCH_UP = (
    "Open the list first if you have ratings to bring. "
    "Then publish the dates that wait: publish --list {slug} --date {day}"
)


class Command(commands.Command):
    help = "Run the jobs that wait, publish every list that is due, and send the mail."

    def handle(self, *args: Any, **options: Any) -> None:
        with suppress(DatabaseError):  # One that cannot be read is for the chores to report.
            if commands.database_is_behind():
                raise CommandError(commands.MIGRATE_FIRST)
        try:
            self._run_lists_and_jobs()
        finally:  # If the disk is full, it is the failed backup that tells staff.
            failed = do_chores()
            send_waiting_mail(ignore_pauses=True)
        if LastRun.objects.filter(succeeded=False).exists():
            raise CommandError("The job failed for at least one list.")
        if failed:
            raise CommandError(f"This failed, as the log explains: {', '.join(failed)}.")

    def _run_lists_and_jobs(self) -> None:
        # Jobs go first, so that a list does not come out without reports that staff have accepted.
        run_waiting_jobs()
        self.stdout.write("\n".join(map(str, run_due())) or "Nothing is due.")
        for rating_list in RatingList.objects.all():
            if day := _last_date_left_to_staff(rating_list):
                self.warn(Message(CATCH_UP, {"slug": rating_list.slug, "day": day}))
        refresh_rankings()


def _last_date_left_to_staff(rating_list: RatingList) -> date | None:
    if rating_list.is_continuous:
        return None
    day = rating_list.calendar.before(rating_list.automatic_from)
    return day if next_date(rating_list) <= day <= timezone.localdate() else None
