"""A clock that is a year ahead for a while, and then right again."""

from datetime import timedelta

import pytest
from django.contrib.sessions.models import Session

from federation.chores import do_chores
from ratings.base.backups import kept_backups
from ratings.base.mail import mail, send_waiting_mail
from ratings.base.models import Mail, Upload
from ratings.following.follows import ask_to_follow
from ratings.following.models import Follow
from ratings.tournaments.models import Report
from ratings.web.models import FormUse
from ratings.web.rate_limit import count_use
from ratings.words import Message
from tests.builders import member
from tests.reports.sending import draft

pytestmark = pytest.mark.usefixtures("clock", "db")
HELLO = Message("Hello")


def after(clock, days):
    clock.shift(timedelta(days=days))
    assert do_chores() == []


def test_nothing_is_cleared_by_a_clock_that_has_just_jumped(clock, members, owner):
    draft("2024-05-01,1,1,2,1-0")
    Upload.store("previewed.csv", b"id,name")
    ask_to_follow(members[0], "fan@example.org", "en", "network")
    for days in 0, 365, 1, 5, -371:
        after(clock, days)
        counts = [model.objects.count() for model in (Report, Upload, Follow, Mail, Session)]
        assert counts == [1, 2, 1, 1, 1]


@pytest.mark.parametrize("runs", [(100, 6, 1), (100, 30), (465, -365, 6, 1)])
def test_clearing_goes_on_once_the_jump_has_stood_for_a_week(clock, members, runs):
    draft("2024-05-01,1,1,2,1-0")
    for days in 0, *runs:
        assert Report.objects.count() == 1
        after(clock, days)
    assert Report.objects.count() == 0


def test_backups_outlast_a_clock_that_is_wrong_for_days(clock, folder, members, monkeypatch):
    monkeypatch.setattr("federation.backup.keeping.writes_daily_backups", lambda: True)
    for days in 0, 1, 400, 1, 1:
        member("New, Nele")
        after(clock, days)
    assert len(kept_backups()) == 5


@pytest.mark.parametrize("queued_first", [True, False])
def test_mail_goes_once_the_clock_is_right(clock, mail_server, queued_first):
    mail_server.stop()
    clock.shift(timedelta(days=0 if queued_first else 365))
    mail(["ann@example.org"], HELLO, HELLO)
    clock.shift(timedelta(days=365 if queued_first else 0))
    send_waiting_mail()
    clock.shift(timedelta(days=-365))
    mail_server.start()
    send_waiting_mail()
    assert [got["Date"].datetime.year for got in mail_server.received] == [2024]


def test_forms_that_were_sent_in_the_future_use_up_no_limit(clock):
    clock.shift(timedelta(days=365))
    count_use("follow", "everyone", 1)
    clock.shift(timedelta(days=-365))
    count_use("follow", "everyone", 1)
    assert FormUse.objects.get().at.year == 2024
