from contextlib import suppress

import pytest
from django.contrib.auth.models import User
from django.db import transaction

from ratings.base.mail import mail, mail_staff
from ratings.words import Message
from tests.processes.servers import free_port

pytestmark = pytest.mark.django_db(transaction=True)
HELLO = Message("Hello")


def test_no_mail_tells_of_work_that_was_rolled_back(mailoutbox):
    with suppress(KeyError), transaction.atomic():
        mail(["ann@example.org"], HELLO, HELLO)
        raise KeyError
    assert mailoutbox == []


def test_a_users_line_break_stays_out_of_the_header(mailoutbox):
    mail(["ann@example.org"], Message("Report {name}", {"name": "Open\r\nBcc: x"}), HELLO)
    assert mailoutbox[0].subject == "Report Open Bcc: x"


def test_staff_mail_goes_to_active_staff_with_an_address(mailoutbox):
    User.objects.create_user("ann", "ann@example.org", is_staff=True)
    User.objects.create_user("left", "left@example.org", is_staff=True, is_active=False)
    User.objects.create_user("no-address", "", is_staff=True)
    User.objects.create_user("organiser", "organiser@example.org")
    mail_staff(HELLO, HELLO)
    assert [sent.to for sent in mailoutbox] == [["ann@example.org"]]


def test_a_mail_server_that_is_down_loses_no_work(settings, caplog):
    settings.EMAIL_BACKEND = "django.core.mail.backends.smtp.EmailBackend"
    settings.EMAIL_HOST, settings.EMAIL_PORT = "127.0.0.1", free_port()
    with transaction.atomic():
        User.objects.create_user("ann")
        mail(["ann@example.org"], HELLO, HELLO)
    assert User.objects.count() == 1
    assert "ConnectionRefusedError" in caplog.text


def test_without_a_mail_server_mail_goes_to_standard_error(settings, capsys):
    settings.EMAIL_BACKEND = "federation.mail_log.EmailBackend"
    mail(["ann@example.org"], HELLO, HELLO)
    output = capsys.readouterr()
    assert output.out == ""
    assert "Subject: Hello" in output.err
