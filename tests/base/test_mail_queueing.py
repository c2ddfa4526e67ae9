from contextlib import suppress

import pytest
from django.contrib.auth.models import User
from django.db import transaction

from ratings.base.mail import mail, mail_staff
from ratings.base.models import Federation, Mail
from ratings.words import Message

pytestmark = pytest.mark.django_db(transaction=True)
HELLO = Message("Hello")


def test_no_mail_tells_of_work_that_was_rolled_back(mailoutbox):
    with suppress(KeyError), transaction.atomic():
        mail(["ann@example.org"], HELLO, HELLO)
        raise KeyError
    assert (mailoutbox, Mail.objects.count()) == ([], 0)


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


def test_each_address_gets_one_mail_of_its_own(mailoutbox):
    mail(["ann@example.org", "", "bob@example.org", "ann@example.org"], HELLO, HELLO)
    assert [sent.to for sent in mailoutbox] == [["ann@example.org"], ["bob@example.org"]]


def test_without_a_staff_address_a_warning_goes_to_the_contact_or_is_kept(mailoutbox):
    User.objects.create_user("no-address", "", is_staff=True)
    mail_staff(HELLO, HELLO)
    assert list(Mail.objects.values_list("to", "state", "body")) == [("", "kept", "Hello")]
    Federation.objects.update_or_create(id=1, defaults={"email": "info@example.org"})
    mail_staff(HELLO, HELLO)
    assert [sent.to for sent in mailoutbox] == [["info@example.org"]]
