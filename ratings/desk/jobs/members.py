"""The jobs that find duplicates and erase a person."""

from typing import Any

from django.urls import reverse

from ratings.base.jobs import job_task
from ratings.base.models import Job
from ratings.members.duplicates import likely_duplicates
from ratings.members.erasing.person import erase_guest, erase_person, merged_meanwhile
from ratings.players.models import Player
from ratings.words import Refusal, say

MOST_PAIRS = 2000


@job_task("members.find_duplicates")
def find_duplicates(job: Job) -> dict[str, Any]:
    pairs = likely_duplicates()
    url = reverse("admin:players_player_duplicates", args=[job.pk])
    return {"url": url, "count": len(pairs), "pairs": pairs[:MOST_PAIRS]}


@job_task("members.erase")
def erase(job: Job, reason: str, player: int | None = None, guest: str = "") -> dict[str, Any]:
    # The job is saved again when it ends, which must not bring a name back.
    job.arguments = {}
    if player:
        record = Player.objects.filter(pk=player).first()
        if record is None:
            raise Refusal(say("This record was deleted before it could be erased."))
        if record.merged_into_id and not record.erased:
            raise merged_meanwhile(record)
        done = erase_person(record, reason, job.started_by)
    else:
        done = erase_guest(guest, reason, job.started_by)
    return {"message": done.to_json()}
