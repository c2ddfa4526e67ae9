"""The job that finds duplicates."""

from typing import Any

from django.urls import reverse

from ratings.base.jobs import job_task
from ratings.base.models import Job
from ratings.members.duplicates import likely_duplicates

MOST_PAIRS = 2000


@job_task("members.find_duplicates")
def find_duplicates(job: Job) -> dict[str, Any]:
    pairs = likely_duplicates()
    url = reverse("admin:players_player_duplicates", args=[job.pk])
    return {"url": url, "count": len(pairs), "pairs": pairs[:MOST_PAIRS]}
