import re
from datetime import timedelta

import pytest
import time_machine
from django.contrib.auth.models import User
from django.utils import timezone

from ratings.accounts.organisers import (
    invite_organiser,
    mail_password_link,
    suspend_organiser,
)
from ratings.base.mail import mail, send_waiting_mail
from ratings.base.models import Mail
from ratings.desk.kit.pages import url_of
from ratings.tournaments.models import Dispute
from ratings.words import Message
from tests.pages import text_of

OUTBOX = "/admin/base/mail/"
LINK = r"/account/password/\w+/[\w-]+/"


def press(client, url, **form):
    return text_of(client.post(url, form, follow=True))


def invite():
    return invite_organiser("Nina", "nina@example.org", None, "en", None)


def test_a_failed_mail_is_shown_and_goes_once_however_often_it_is_sent_again(officer, mail_server):
    mail_server.refusals["ann@example.org"] = "550 <b>No</b> such user"
    (row,) = mail(["ann@example.org"], Message("Hello"), Message("The text"))
    send_waiting_mail()
    assert "Failed: 1" in text_of(officer.get("/admin/"))
    assert "550 &lt;b&gt;No&lt;/b&gt; such user" in officer.get(OUTBOX).text
    assert "The text" in text_of(officer.get(url_of(row)))
    mail_server.refusals.clear()
    press(officer, url_of(row, "send"))
    press(officer, f"{OUTBOX}send-all/")
    send_waiting_mail()
    page = press(officer, url_of(row, "send"))
    send_waiting_mail()
    assert "Nothing was left to send" in page and "The text of a mail is cleared" in page
    assert mail_server.recipients == ["ann@example.org"]
    assert "Mail that has not gone" not in text_of(officer.get("/admin/"))
    assert "Mails discarded: 0." in press(officer, url_of(row, "discard"))


def test_chosen_mail_is_discarded(officer):
    first, second = mail(["ann@example.org", "bob@example.org"], Message("A"), Message("B"))
    press(officer, OUTBOX, action="discard_chosen", _selected_action=first.pk)
    assert list(Mail.objects.all()) == [second]


def test_without_a_server_staff_copy_the_text_with_its_link(officer, visitor, no_mail_server):
    invite()
    row = Mail.objects.get()
    assert "No mail server is set" in text_of(officer.get(OUTBOX))
    assert "nothing can be sent" in press(officer, url_of(row, "send"))
    assert not re.search(LINK, officer.get(url_of(row)).text + str(Mail.objects.values()))
    link = re.search(LINK, press(officer, url_of(row, "link")))[0]
    assert visitor.get(link, follow=True).context["validlink"]


def test_an_officer_gets_no_link_to_an_administrators_account(officer, superuser):
    mail_password_link("rita@example.org", "en")
    page = press(officer, url_of(Mail.objects.get(), "link"))
    assert "Only an administrator" in page and not re.search(LINK, page)


def test_a_link_that_waited_for_a_week_works(db, visitor, mail_server):
    invite()
    with time_machine.travel(timezone.now() + timedelta(days=7)):
        send_waiting_mail()
        link = re.search(LINK, mail_server.received[0].get_content())[0]
        assert visitor.get(link, follow=True).context["validlink"]


@pytest.mark.parametrize("change", [{"email": "new@example.org"}, {"is_active": False}, None])
def test_no_link_leaves_for_an_account_that_has_changed(db, mail_server, change):
    organiser = invite()
    if change:
        User.objects.update(**change)
    else:
        suspend_organiser(organiser, None)
    send_waiting_mail()
    assert mail_server.received == []


def test_without_a_server_no_page_promises_a_mail(owner, visitor, no_mail_server):
    said = [
        press(visitor, "/account/password/forgotten/", email="olga@example.org"),
        press(visitor, "/account/ask/", name="Nina", email="nina@example.org", note="Easter"),
    ]
    assert ["This site sends no mail" in page for page in said] == [True, True]
    assert not Mail.objects.filter(to="olga@example.org")


def test_an_answer_outlives_a_server_that_is_down_and_can_go_again(officer, cast, mail_server):
    dispute = Dispute.objects.create(game=cast.won, name="K", email="k@example.org", text="No")
    again = url_of(dispute, "mail_again")
    assert "nothing can be sent" in press(officer, again)
    mail_server.stop()
    press(officer, url_of(dispute, "answer"), answer="You are right.")
    send_waiting_mail()
    assert "It has not been sent yet." in text_of(officer.get(url_of(dispute)))
    mail_server.start()

    def mails_after_pressing_twice():
        seen = officer.get(again).context["form"].initial["seen"] or ""
        for _ in range(2):
            page = press(officer, again, seen=seen)
            send_waiting_mail()
        assert "does not go again" in page and "The mail server took it" in page
        return ["You are right." in got.get_content() for got in mail_server.received]

    assert mails_after_pressing_twice() == [True]
    assert mails_after_pressing_twice() == [True, True]
