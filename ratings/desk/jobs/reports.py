"""Long work on reports and games, as jobs."""

from datetime import date
from typing import Any

from django.urls import reverse

from ratings.base.jobs import job_task
from ratings.base.models import Job
from ratings.desk.jobs.corrections import finished
from ratings.lists.holds.waiting_reports import ACCEPT_CLEAN_TASK, ACCEPT_TASK
from ratings.lists.periods import rated_for_good
from ratings.reports.accepting import accept_clean_reports, accept_report
from ratings.tournaments.models import Report
from ratings.words import Message, say


def waiting_url() -> str:
    return reverse("admin:tournaments_report_changelist", query={"state__exact": "waiting"})


@job_task(ACCEPT_TASK)
def accept_large_report(
    job: Job, report: int, member_from: str, seen: str | None = None
) -> dict[str, Any]:
    chosen = Report.objects.get(pk=report)
    day = date.fromisoformat(member_from) if member_from else None
    done = accept_report(chosen, job.started_by, seen=seen, member_from=day)
    message = accepted_message(chosen, done or job.attempts > 1)
    return finished(job, message, waiting_url(), has_rated_games(chosen.tournament_id))


def accepted_message(report: Report, just_now: bool) -> Message:
    if just_now:
        return say("Accepted: {name}.", name=report.name)
    return say("{name} had already been accepted.", name=report.name)


@job_task(ACCEPT_CLEAN_TASK)
def accept_all_clean(job: Job) -> dict[str, Any]:
    waiting = list(Report.objects.filter(state=Report.State.WAITING).order_by("received_at", "pk"))
    accepted: list[Report] = []
    for done, report in enumerate(waiting):
        job.progress(done, len(waiting))
        accepted += accept_clean_reports(job.started_by, [report])
    left = Report.objects.filter(state=Report.State.WAITING).count()
    message = say(
        "Reports accepted: {count}. Left for you: {left}.", count=len(accepted), left=left
    )
    corrects = any(has_rated_games(report.tournament_id) for report in accepted)
    return finished(job, message, waiting_url() if left else reverse("admin:index"), corrects)


def has_rated_games(tournament: int | None) -> bool:
    return rated_for_good().filter(game__tournament=tournament or 0).exists()
