"""No page of the desk shows a link, or a button, that its reader may not use."""

import re
from collections import Counter, deque
from html import unescape
from io import StringIO
from urllib.parse import urljoin, urlsplit

import pytest
import time_machine
from django.core.files.uploadedfile import SimpleUploadedFile
from django.core.management import call_command
from django.db import transaction
from django.urls import resolve

from ratings.accounts.groups import AUDITOR, OFFICER, SECRETARY
from ratings.accounts.organisers import invite_organiser
from ratings.accounts.tokens import make_token
from ratings.base.jobs import run_waiting_jobs, start_job
from ratings.base.models import Job, Upload
from ratings.desk.kit.pages import url_of
from ratings.engine.options import describe_options
from ratings.lists.dates import next_date
from ratings.organisers.uploads import read_upload
from ratings.players.models import Player
from ratings.tournaments.models import Dispute, Game, Organiser
from ratings.words import say
from tests.builders import member
from tests.clients import signed_in, staff_user
from tests.desk.steps import compute, press

pytestmark = pytest.mark.slow

LINK = re.compile(r'<a\b[^>]*\bhref="([^"]*)"')
FORM = re.compile(r'<form\b(?=[^>]*method="post")[^>]*\baction="([^"]+)"(.*?)</form>', re.DOTALL)
BUTTON = re.compile(r'<button|type="submit"')
OF_ONE_ROUTE = 2
LEADING_ANYWHERE = {"/admin/base/job/", "/admin/base/change/"}
"""Every link of these pages is followed, since each row may lead somewhere else."""


@pytest.fixture(autouse=True)
def _in_november():
    with time_machine.travel("2025-11-20 12:00Z"):
        yield


def do_some_of_everything(officer, national):
    """Leave a job and a line in the log of as many kinds as there are."""
    organiser, game = Organiser.objects.first(), Game.objects.exclude(ratings=None).first()
    one = Player.objects.first()
    twin = member(one.name, "twin", birth_year=one.birth_year)
    members = SimpleUploadedFile("members.csv", b"id,name,birth_year\n1,Someone Else,1900")
    rules = national.rules_on(next_date(national))
    options = {
        f"option_{each.key}": each.value
        for each in describe_options(rules)
        if each.value is not False
    }
    steps = [
        ("/admin/players/player/import/", {"file": members}),
        ("/admin/players/player/duplicates/", {}),
        (url_of(game, "void"), {"reason": "Fixed"}),
        (
            url_of(game.white.player, "move_games"),
            {"games": game.pk, "player": twin.pk, "reason": "Twins"},
        ),
        (url_of(Player.objects.get(member_id="7"), "erase"), {"member_id": "7", "reason": "Asked"}),
        ("/admin/lists/edition/verify/", {}),
        ("/admin/lab/study/health/", {"rating_list": national.pk}),
        (
            "/admin/tournaments/tournament/fees/",
            {"lists": national.pk, "first": "2020-01-01", "last": "2030-01-01"},
        ),
        (url_of(national, "rules"), options | {"day": next_date(national), "option_k_later": 30}),
    ]
    for url, fields in reversed(steps):
        jobs = Job.objects.count()
        press(officer, url, **fields)
        assert Job.objects.count() > jobs, url
    compute(officer, national)
    spam = Dispute.objects.create(game=game, name="Spam", email="s@example.org", text="Buy")
    press(officer, url_of(spam, "delete"), post="yes")
    invited = invite_organiser("Nina Vos", "nina@example.org", None, "en", None)
    press(officer, url_of(invited, "link"))
    make_token(organiser, "Laptop")
    results = b"date,white,black,result\n2025-11-01,2,3,1-0\n"
    upload = Upload.store("Evening.csv", results, organiser.user)
    wishes = {"tournament": None, "partial": False, "category": None}
    start_job(read_upload, say("Reading"), organiser.user, upload=upload.pk, **wishes)
    run_waiting_jobs()
    assert not Job.objects.exclude(state=Job.State.DONE).exists()


def status_of_post(client, url):
    with transaction.atomic():
        status = client.post(url).status_code
        transaction.set_rollback(True)
    return status


def crawl(client):
    """Return the links that are refused or lead nowhere, and the routes that were reached."""
    waiting, seen, visits, faults = deque([("/admin/", "")]), set(), Counter(), []
    while waiting:
        url, origin = waiting.popleft()
        page = client.get(url, follow=True)
        path = page.request["PATH_INFO"]
        if page.status_code != 200 or path in ("/admin/login/", "/sign-in/"):
            faults.append(f"{origin} → {url}: {page.status_code}")
            continue
        if not path.startswith("/admin/") or "text/html" not in page["Content-Type"]:
            continue
        actions = {action for action, fields in FORM.findall(page.text) if BUTTON.search(fields)}
        for action in actions - seen - {"/admin/logout/"}:
            seen.add(action)
            if (status := status_of_post(client, urljoin(path, unescape(action)))) >= 400:
                faults.append(f"{path} → POST {action}: {status}")
        for link in LINK.findall(page.text):
            target = urlsplit(urljoin(path, unescape(link)))
            address = target._replace(fragment="").geturl()
            if target.scheme or address in seen or target.path.startswith("/static/"):
                continue
            route = resolve(target.path).view_name, bool(target.query)
            if visits[route] < OF_ONE_ROUTE or (path in LEADING_ANYWHERE and not target.query):
                seen.add(address)
                visits[route] += 1
                waiting.append((address, path))
    return faults, {name for name, _ in visits}


def test_every_link_opens_in_each_role(national):
    call_command("demo", "--players", "40", "--periods", "2", stdout=StringIO())
    clients = {role: signed_in(staff_user(role)) for role in (OFFICER, SECRETARY, AUDITOR)}
    do_some_of_everything(clients[OFFICER], national)
    faults = {}
    for role, client in clients.items():
        faults[role], routes = crawl(client)
        assert {"admin:base_job_change", "admin:tournaments_game_history"} <= routes
    assert faults == {role: [] for role in clients}
