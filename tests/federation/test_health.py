from datetime import timedelta

import pytest
import time_machine
from django.utils import timezone

from ratings.base.mail import mail
from ratings.base.models import LastRun
from ratings.words import say

pytestmark = pytest.mark.django_db


def ran(minutes_ago, succeeded=True):
    at = timezone.now() - timedelta(minutes=minutes_ago)
    LastRun.objects.create(id=1, at=at, succeeded=succeeded)


@pytest.mark.parametrize(
    ("minutes_ago", "succeeded", "status", "job"),
    [
        (1, True, 200, "ok"),
        (19, True, 200, "ok"),
        (-21, True, 503, "overdue"),
        (21, True, 503, "overdue"),
        (1, False, 503, "failed"),
    ],
)
def test_the_job_is_judged_by_its_last_run(client, minutes_ago, succeeded, status, job):
    ran(minutes_ago, succeeded)
    response = client.get("/health/")
    assert (response.status_code, response.json()["job"]) == (status, job)
    assert response.json()["broker"] == "not used"
    assert "no-store" in response["Cache-Control"]


def test_a_job_that_never_ran_is_overdue(client):
    assert client.get("/health/").json()["job"] == "overdue"


def test_mail_that_is_stuck_is_trouble(client):
    mail(["ann@example.org"], say("Hello"), say("Hello"))
    assert client.get("/health/").json()["mail"] == "ok"
    with time_machine.travel(timezone.now() + timedelta(hours=2)):
        ran(1)
        response = client.get("/health/")
    assert (response.status_code, response.json()["mail"]) == (503, "stuck")


def test_the_broker_is_asked_each_time(client, settings, redis_server):
    ran(1)
    settings.REDIS_URL = redis_server.url
    assert client.get("/health/").json()["broker"] == "ok"
    redis_server.stop()
    response = client.get("/health/")
    assert (response.status_code, response.json()["broker"]) == (503, "down")
