"""Uses the upgraded `1.0.0-at-work` through its pages, and prints what happened as JSON."""

import json
from contextlib import contextmanager
from datetime import UTC, datetime

import time_machine
from django.contrib.auth.models import User
from django.db import transaction
from django.test import Client
from django.test.utils import setup_test_environment

from ratings.base.jobs import run_waiting_jobs
from ratings.base.models import Job
from ratings.lists.publish.verifying import verify
from ratings.tournaments.models import Game, Organiser, Report
from tests.releases.browsing import Forms, submit, text_of

RESULTS = {2: "1-0", 1: "draw", 0: "0-1"}


@time_machine.travel(datetime(2024, 8, 21, tzinfo=UTC))
def print_facts():
    setup_test_environment()
    desk, verdict = signed_in(User.objects.get(username="officer")), verify()
    applicant = Organiser.objects.get(approved=False)
    facts = {
        "verdict": [verdict.checked, len(verdict.faults), len(verdict.pending)],
        "front page": text_of(desk.get("/admin/")),
        "applicant": text_of(desk.get(f"/admin/tournaments/organiser/{applicant.pk}/change/")),
        "waiting reports": names(Report.objects.filter(state="waiting")),
        "games": games_by_event(),
        "finished jobs": [visit(job, desk) for job in Job.objects.filter(state="done")],
    }
    for order in ("pk", "-pk"):
        with undone():
            facts[f"accepted by {order}"] = accept_everything(desk, order)
    for name in ("Corrected whole", "Added part"):
        for number, report in enumerate(Report.objects.filter(name=name).order_by("pk"), 1):
            with undone():
                told = withdraw(report)
                facts[f"withdrawing {name} {number}"] = told, games_by_event()[f"{name}, standard"]
    waiting = list(Job.objects.filter(state="waiting").values_list("pk", flat=True))
    run_waiting_jobs()
    facts["waiting jobs"] = [visit(job, desk) for job in Job.objects.filter(pk__in=waiting)]
    facts["reports after the jobs"] = names(Report.objects.filter(state="waiting"))
    print(json.dumps(facts))


@contextmanager
def undone():
    with transaction.atomic():
        yield
        transaction.set_rollback(True)


def signed_in(user):
    client = Client()
    client.force_login(user)
    return client


def names(reports):
    return sorted(reports.values_list("name", flat=True))


def games_by_event():
    events = {}
    for game in Game.objects.valid().filter(day__gte="2024-08-01"):
        event = events.setdefault(f"{game.tournament.name}, {game.tournament.category_id}", [])
        white, black = game.white.player.member_id, game.black.player.member_id
        event.append(f"{white}-{black} {RESULTS[game.white_score]}")
    return {event: sorted(games) for event, games in events.items()}


def visit(job, desk):
    """Open the job's own page and, as whoever started it, the page that it leads to."""
    address = f"/admin/base/job/{job.pk}/change/"
    pages = [desk.get(f"{address}?past")]
    if job.started_by and not job.started_by.is_staff:
        pages.append(signed_in(job.started_by).get(f"/upload/reading/{job.pk}/", follow=True))
    elif job.started_by:
        pages.append(desk.get(address, follow=True))
    return {
        "kind": job.task,
        "outcome": job.problem or job.state,
        "statuses": [page.status_code for page in pages],
        "leads on": "url" not in (job.result or {}) or bool(pages[-1].redirect_chain),
    }


def accept_everything(desk, order):
    for report in Report.objects.filter(state__in=["draft", "returned"]):
        sender = signed_in(report.sender)
        submit(sender, sender.get(f"/reports/{report.pk}/"), "send/")
    for report in Report.objects.filter(state="waiting").order_by(order):
        submit(desk, desk.get(f"/admin/tournaments/report/{report.pk}/change/"), "accept/")
    left = Report.objects.filter(state__in=["draft", "returned", "waiting"])
    return {"games": games_by_event(), "left": names(left)}


def withdraw(report):
    """Have its sender withdraw the report, and return what they are told."""
    sender = signed_in(report.sender)
    page = sender.get(f"/reports/{report.pk}/withdraw/")
    if any(not address for address, _ in Forms(page).found):
        return text_of(submit(sender, page))
    return text_of(sender.post(f"/reports/{report.pk}/withdraw/", follow=True))
