from typing import Any

from django.core.management.base import CommandError

from ratings.base import commands
from ratings.base.jobs import run_waiting_jobs
from ratings.base.models import LastRun
from ratings.lists.compute.live_ranking import refresh_rankings
from ratings.lists.publish.due import run_due


class Command(commands.Command):
    help = "Publish every list that is due, and run the jobs that wait."

    def handle(self, *args: Any, **options: Any) -> None:
        self.stdout.write("\n".join(map(str, run_due())) or "Nothing is due.")
        run_waiting_jobs()
        refresh_rankings()
        if LastRun.objects.filter(succeeded=False).exists():
            raise CommandError("The job failed for at least one list.")
