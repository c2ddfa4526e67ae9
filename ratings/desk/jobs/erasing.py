"""The jobs that preview an erasure, and carry out exactly what was ticked."""

from typing import Any

from django.urls import reverse
from django.utils import timezone

from ratings.base.bulk import rows_where
from ratings.base.jobs import job_task, jobs_of
from ratings.base.models import Job, Upload
from ratings.members.erasing.appearances import TOURNAMENT
from ratings.members.erasing.person import Approval, PlanChanged, erase, plan_erasure
from ratings.members.erasing.plan import Plan
from ratings.members.erasing.previews import ERASE_TASK, PREVIEW_TASK, forget
from ratings.members.erasing.traces import Trace
from ratings.players.models import Player
from ratings.tournaments.models import Tournament
from ratings.words import Refusal


@job_task(PREVIEW_TASK)
def preview_erasure(job: Job, player: int | None = None, guest: str = "") -> dict[str, Any]:
    # The job is saved again when it ends, and must keep the name only if it has a preview to show.
    asked, job.arguments = job.arguments, {}
    shown = _shown(plan_erasure(_who(player, guest), job.progress))
    job.arguments = asked
    return {"url": reverse("admin:players_player_erase_preview", args=[job.pk]), **shown}


@job_task(ERASE_TASK)
def erase_approved(
    job: Job,
    reason: str,
    player: int | None = None,
    guest: str = "",
    fingerprint: str = "",
    ticked: list[str] | None = None,
    preview: int = 0,
) -> dict[str, Any]:
    """Erase what was ticked. A job of release 1.0.0 had no preview, and erases all that is sure."""
    job.arguments = {}
    approval = Approval(fingerprint, set(ticked or ())) if fingerprint else None
    previews = jobs_of(preview_erasure).filter(pk=preview).exclude(arguments={})
    try:
        done = erase(_who(player, guest), reason, job.started_by, approval, job.progress)
    except PlanChanged as changed:
        for stale in previews:
            _show_again(stale, changed.plan, ticked or [], reason)
        raise
    except Refusal:
        for useless in previews:
            forget(useless)
        raise
    return {"message": done.to_json()}


def _who(player: int | None, guest: str) -> Player | str:
    return (Player.objects.filter(pk=player).first() or Player(pk=player)) if player else guest


def _show_again(preview: Job, plan: Plan, ticked: list[str], reason: str) -> None:
    """Replace the preview's lines. Those that stay keep their tick, and the others are new."""
    old, shown = preview.result or {}, _shown(plan)
    seen = {line["key"] for line in old.get("lines", ())}
    for line in shown["lines"]:
        line["new"] = line["key"] not in seen
        line["ticked"] = line["ticked"] if line["new"] else line["key"] in ticked
    preview.result = {"url": old["url"], "changed": True, "reason": reason, **shown}
    preview.finished_at = timezone.now()
    preview.save(update_fields=["result", "finished_at"])


def _shown(plan: Plan) -> dict[str, Any]:
    files = dict(Upload.objects.values_list("pk", "name"))
    keys = [trace.places[0].key for trace in plan.traces if trace.places[0].model == TOURNAMENT]
    starts = rows_where(Tournament.objects.values_list("pk", "start"), "pk", keys)
    days = {(TOURNAMENT, key): str(start) for key, start in starts}
    return {
        "fingerprint": plan.fingerprint,
        "names": plan.person.names,
        "member_ids": sorted(plan.person.member_ids),
        "namesakes": [each.pk for each in plan.person.namesakes],
        "lines": [_line(trace, files, days) for trace in plan.traces],
    }


def _line(trace: Trace, files: dict[int, str], days: dict[Any, str]) -> dict[str, Any]:
    sure, note = trace.verdict
    return {
        "key": trace.key,
        "kind": trace.kind,
        "quote": trace.quote(),
        "about": trace.about,
        "day": days.get(trace.places[0][:2], ""),
        "places": list(dict.fromkeys(place[:2] for place in trace.places)),
        "files": [[key, files.get(key, "")] for key in sorted(trace.uploads)],
        "fixed": trace.fixed,
        "sure": sure,
        "ticked": sure,
        "note": note and note.to_json(),
    }
