"""The sender, against a real SMTP server."""

from contextlib import suppress
from datetime import UTC, datetime, timedelta

import pytest
import time_machine
from django.contrib.auth.models import User
from django.core.management import call_command
from django.db import OperationalError, connection

from ratings.base.mail import (
    Letter,
    cancel_mail,
    hold_restored_mail,
    mail,
    queue_letters,
    send_again,
    send_waiting_mail,
    stuck_mail,
)
from ratings.base.mail.upkeep import prune_mail
from ratings.base.models import Mail
from ratings.words import Message

pytestmark = pytest.mark.django_db
ANN, BOB, CAS = (f"{name}@example.org" for name in ("ann", "bob", "cas"))
HELLO = Message("Hello")
NOON = datetime(2024, 5, 15, 12, tzinfo=UTC)


@pytest.fixture(autouse=True)
def clock():
    with time_machine.travel(NOON, tick=False) as traveller:
        yield traveller


def queue(*addresses):
    return mail(addresses, HELLO, HELLO)


def states():
    return list(Mail.objects.order_by("id").values_list("state", flat=True))


def problem_of(address):
    return str(Message.from_json(Mail.objects.get(to=address).problem))


def test_a_mail_goes_once_and_its_text_is_cleared(mail_server):
    leave = f"<https://ratings.example.org/leave/{'k' * 120}/>"
    text = "Lefèvre: 1700 → 1712\n.\nÀ bientôt"
    queue_letters([Letter(ANN, "Élo\r\nBcc: x", text, headers={"List-Unsubscribe": leave})])
    send_waiting_mail()
    send_waiting_mail(ignore_pauses=True)
    (got,) = mail_server.received
    assert (got["Subject"], got.get_content().splitlines()) == ("Élo Bcc: x", text.splitlines())
    assert dict(got.raw_items())["List-Unsubscribe"].strip() == leave
    assert list(Mail.objects.values_list("state", "body", "headers")) == [("sent", "", {})]


def test_pauses_grow_while_the_server_is_down_and_all_goes_when_it_is_back(mail_server, clock):
    mail_server.stop()
    queue(ANN, BOB)
    tried_at = []
    for minute in range(25):
        send_waiting_mail()
        if Mail.objects.get(to=BOB).attempts > len(tried_at):
            tried_at.append(minute)
        clock.shift(timedelta(seconds=61))
    assert tried_at == [0, 1, 3, 8, 23]
    assert "cannot be reached" in problem_of(BOB) and stuck_mail() == 0
    clock.shift(timedelta(hours=1))
    assert stuck_mail() == 2
    mail_server.start()
    send_waiting_mail()
    assert (mail_server.recipients, stuck_mail()) == ([ANN, BOB], 0)


def test_giving_up_does_not_make_the_site_look_well(mail_server, clock):
    mail_server.stop()
    queue(ANN)
    send_waiting_mail()
    clock.shift(timedelta(days=15))
    send_waiting_mail()
    assert (states(), stuck_mail()) == (["failed"], 1) and "cannot be reached" in problem_of(ANN)


def test_run_due_does_not_wait_for_the_pause_and_sends_last(mail_server, monkeypatch):
    mail_server.stop()
    queue(ANN)
    send_waiting_mail()
    mail_server.start()
    send_waiting_mail()
    assert mail_server.recipients == []
    monkeypatch.setattr("federation.chores.CHORES", [])
    monkeypatch.setattr("ratings.base.mail.upkeep.prune_mail", lambda: queue(BOB))
    call_command("run_due")
    assert sorted(mail_server.recipients) == [ANN, BOB]


@pytest.mark.parametrize(
    ("reply", "state", "later"),
    [("550 No such user", "failed", []), ("450 Greylisted", "waiting", [BOB])],
)
def test_a_refused_address_holds_up_no_other(mail_server, clock, reply, state, later):
    mail_server.refusals[BOB] = reply
    queue(ANN, BOB, CAS)
    send_waiting_mail()
    assert states() == ["sent", state, "sent"] and reply in problem_of(BOB)
    clock.shift(timedelta(hours=2))
    assert stuck_mail() == 0
    User.objects.create_user("bob", BOB, is_staff=True)
    assert stuck_mail() == 1
    mail_server.refusals.clear()
    send_waiting_mail()
    assert mail_server.recipients == [ANN, CAS, *later]


def test_a_server_that_wants_a_password_fails_no_mail_for_good(mail_server):
    mail_server.refusals["sender"] = "530 Authentication required"
    queue(ANN, BOB, CAS)
    send_waiting_mail()
    assert states() == ["waiting"] * 3 and "530 Authentication" in problem_of(ANN)
    mail_server.refusals.clear()
    send_waiting_mail(ignore_pauses=True)
    assert sorted(mail_server.recipients) == [ANN, BOB, CAS]


def test_an_address_that_is_none_fails_alone(mail_server):
    queue("ann@example.org\nBcc: eve@example.org", "a@b@c, <", BOB)
    send_waiting_mail()
    assert (states(), mail_server.recipients) == (["failed", "failed", "sent"], [BOB])


def test_a_limit_for_each_connection_costs_no_pause(mail_server):
    mail_server.most_a_connection = 1
    queue(ANN, BOB, CAS)
    send_waiting_mail()
    assert mail_server.recipients == [ANN, BOB, CAS]


def test_only_the_mail_at_which_the_server_hung_is_repeated(mail_server, settings):
    settings.EMAIL_TIMEOUT = 1.5
    mail_server.hangs_after.add(BOB)
    queue(ANN, BOB, CAS)
    send_waiting_mail()
    assert states()[1] == "waiting"
    mail_server.hangs_after.clear()
    send_waiting_mail(ignore_pauses=True)
    assert mail_server.recipients == [ANN, BOB, CAS, BOB]
    ids = [got["Message-ID"] for got in mail_server.received]
    assert ids[1] == ids[3] and len(set(ids)) == 3


@pytest.mark.django_db(transaction=True)
def test_during_a_mailing_others_write_overtake_and_cancel_but_do_not_send(mail_server):
    def meanwhile():
        mail_server.on_mail = lambda: None
        queue("staff@example.org")
        cancel_mail(BOB)
        send_waiting_mail(ignore_pauses=True)
        connection.close()

    mail_server.on_mail = meanwhile  # in another thread, while the sender waits for its answer
    queue_letters(Letter(to, "News", "News", topic=to) for to in (ANN, BOB, CAS))
    send_waiting_mail()
    assert mail_server.recipients == [ANN, "staff@example.org", CAS]


def test_a_server_that_is_set_later_gets_no_stale_mail(mail_server, settings, clock):
    smtp, settings.EMAIL_BACKEND = settings.EMAIL_BACKEND, "federation.mail_log.EmailBackend"
    queue(ANN)
    clock.shift(timedelta(days=1))
    assert stuck_mail() == 0
    settings.EMAIL_BACKEND = smtp
    send_waiting_mail(ignore_pauses=True)
    assert (states(), mail_server.recipients, stuck_mail()) == (["kept"], [], 0)


@pytest.mark.parametrize("cause", ["within 14 days", "from a backup"])
def test_old_mail_goes_only_when_staff_say_so_and_then_once(mail_server, clock, cause):
    queue(ANN)
    if "backup" in cause:
        hold_restored_mail()
    else:
        clock.shift(timedelta(days=15))
    send_waiting_mail(ignore_pauses=True)
    assert states() == ["failed"] and cause in problem_of(ANN)
    for count in (1, 0):
        assert send_again(Mail.objects.all(), None) == count
        send_waiting_mail()
    assert mail_server.recipients == [ANN]


def test_sent_mail_is_pruned_after_a_month_and_the_rest_after_three(mail_server, clock):
    mail_server.refusals[BOB] = "550 No such user"
    queue(ANN, BOB)
    send_waiting_mail()
    for days, left in [(29, ["sent", "failed"]), (31, ["failed"]), (91, [])]:
        clock.move_to(NOON + timedelta(days=days))
        prune_mail()
        assert states() == left


@pytest.mark.parametrize("room_for", [0, 1])
@pytest.mark.django_db(transaction=True)
def test_a_full_disk_does_not_send_a_mail_at_every_round(mail_server, room_for):
    def full_disk(execute, sql, *more):
        if sql.startswith("UPDATE"):
            writes.append(sql)
            if len(writes) > room_for:
                raise OperationalError("database or disk is full")
        return execute(sql, *more)

    queue(ANN)
    writes = []
    with connection.execute_wrapper(full_disk):
        for _ in range(3):
            with suppress(OperationalError):
                send_waiting_mail()
    assert len(mail_server.received) == room_for


def test_run_due_sends_the_mail_whatever_became_of_the_jobs(mail_server, monkeypatch):
    monkeypatch.setattr("federation.management.commands.run_due.refresh_rankings", lambda: 1 / 0)
    queue(ANN)
    with pytest.raises(ZeroDivisionError):
        call_command("run_due")
    assert mail_server.recipients == [ANN]
