"""Long work on reports and games, as jobs."""

from datetime import date
from typing import Any

from django.urls import reverse

from ratings.base.jobs import job_task
from ratings.base.models import Job
from ratings.desk.jobs.corrections import finished
from ratings.lists.models import RatingDate
from ratings.lists.periods import rated_for_good
from ratings.reports.accepting import accept_clean_reports, accept_report
from ratings.tournaments.models import Game, Report, Tournament
from ratings.tournaments.models.game import GAME_COUNT
from ratings.words import Message, say

FEE_COLUMNS = ("list", "rating_date", "organiser", "email", "club", "tournaments", "games")


def waiting_url() -> str:
    return reverse("admin:tournaments_report_changelist", query={"state__exact": "waiting"})


@job_task("reports.accept")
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


@job_task("reports.accept_clean")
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


@job_task("fees.count")
def count_for_fees(job: Job, dates: list[int]) -> dict[str, Any]:
    rating_dates = RatingDate.objects.filter(pk__in=dates).select_related("rating_list")
    rows = []
    for done, rating_date in enumerate(rating_dates.order_by("rating_list", "date")):
        job.progress(done, len(dates))
        rows += _fee_rows(rating_date)
    return {
        "url": reverse("admin:tournaments_tournament_fees_counted", args=[job.pk]),
        "rows": rows,
    }


def _fee_rows(rating_date: RatingDate) -> list[list[object]]:
    """Count the period's played, valid games for each organiser and club."""
    games = Game.objects.valid().filter(ratings__rating_date=rating_date, played=True)
    counts = dict(games.values_list("tournament").annotate(count=GAME_COUNT))
    totals: dict[tuple[str, str, str], list[int]] = {}
    tournaments = Tournament.objects.select_related("organiser__user", "club")
    for pk, tournament in tournaments.in_bulk(counts).items():
        organiser, club = tournament.organiser, tournament.club
        who = (str(organiser or ""), organiser.user.email if organiser else "", str(club or ""))
        totals.setdefault(who, []).append(counts[pk])
    period = (rating_date.rating_list.name, str(rating_date.date))
    return [[*period, *who, len(each), sum(each)] for who, each in sorted(totals.items())]
