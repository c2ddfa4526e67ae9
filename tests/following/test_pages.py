import re
from email import message_from_bytes, policy

import pytest
from django.db import connection
from django.test import Client
from django.test.utils import CaptureQueriesContext

from federation.chores import do_chores
from ratings.base.models import Mail
from ratings.following.models import Follow
from ratings.lists.publish.publishing import publish
from tests.builders import APRIL
from tests.following.steps import on, told
from tests.pages import text_of

FORM = "/players/2/follow/"


def ask(client, email="new@example.org", address=FORM, **more):
    return client.post(address, {"email": email}, **more)


def link_in(body):
    return re.search(r"/following/\S+", body)[0]


def test_from_the_players_page_to_a_mail_and_out_with_one_click(
    pair, visitor, committed, mailoutbox
):
    pair.follow.delete()
    assert f'href="{FORM}"' in visitor.get("/players/2/").text
    with committed():
        answer = ask(visitor, "New@Example.org", follow=True)
    assert "is on its way" in text_of(answer)
    link = link_in(mailoutbox[0].body)
    assert "Confirm that new@example.org" in text_of(visitor.get(link))
    assert not Follow.objects.confirmed().exists()
    assert "You follow Maes, Bert" in text_of(visitor.post(link, follow=True))

    publish(pair.list, APRIL)
    with committed():
        do_chores()
    (_, news) = mailoutbox
    sent = message_from_bytes(news.message().as_bytes(), policy=policy.default)
    assert sent["Subject"] == "Maes, Bert · 1600 → 1590 (−10)"
    stop, mail_program = (
        link_in(sent["List-Unsubscribe"].strip("<> ")),
        Client(enforce_csrf_checks=True),
    )
    assert "Stop following" in text_of(mail_program.get(stop)) and Follow.objects.exists()
    for _ in range(2):
        assert mail_program.post(stop, {"List-Unsubscribe": "One-Click"}).status_code == 200
    assert not Follow.objects.exists() and not Mail.objects.exists()
    assert visitor.post(link).status_code == 404


def test_the_list_unsubscribe_header_stays_readable_under_a_long_address(
    pair, settings, committed, mailoutbox
):
    settings.SITE_URL = "https://ratings.royal-chess-and-draughts-federation.example.org"
    publish(pair.list, APRIL)
    with committed():
        told()
    address = f"<{settings.SITE_URL}/following/{pair.follow.key}/stop/>"
    assert address.encode() in mailoutbox[0].message().as_bytes()


def test_the_answer_and_the_work_are_the_same_for_an_address_that_follows(pair):
    def outcome(email):
        client = Client()
        with CaptureQueriesContext(connection) as queries:
            answer = ask(client, email, "/players/1/follow/")
        count = len(queries)
        return answer.status_code, count, text_of(client.get(answer.url)).replace(email, "")

    before = Follow.objects.values("key", "confirmed_at", "known_editions", "language").get()
    outcome("first@example.org")  # It may create the federation's row.
    assert outcome("fan@example.org") == outcome("new@example.org")
    assert Follow.objects.filter(**before).exists()


def test_confirming_again_loses_no_news(pair, visitor):
    publish(pair.list, APRIL)
    visitor.post(f"/following/{pair.follow.key}/")
    assert len(told()) == 1


def test_the_language_is_that_of_the_form_and_no_stranger_changes_it(pair, visitor):
    ask(visitor, headers={"accept-language": "nl"})
    ask(visitor, "fan@example.org", "/players/1/follow/", headers={"accept-language": "fr"})
    assert dict(Follow.objects.values_list("player__member_id", "language")) == {
        "1": "en",
        "2": "nl",
    }


def test_an_unconfirmed_link_ends_after_three_days_and_its_address_is_cleared(pair, visitor):
    ask(visitor)
    link = link_in(Mail.objects.get().body)
    with on(4, 4, 11):
        do_chores()
        assert visitor.get(link).status_code == 200
    with on(4, 4, 13):
        assert visitor.post(link).status_code == 404
        do_chores()
    assert list(Follow.objects.all()) == [pair.follow] and not Mail.objects.exists()


def test_one_mailbox_gets_five_requests_an_hour_from_any_senders(pair, visitor):
    statuses = [
        ask(visitor, f"Vic.tim+{n}@example.org", REMOTE_ADDR=f"192.0.2.{n}").status_code
        for n in range(6)
    ]
    assert statuses == [302] * 5 + [429] and Mail.objects.count() == 5


def test_one_sender_makes_twenty_requests_an_hour(pair, visitor):
    assert [ask(visitor, f"{n}@example.org").status_code for n in range(21)] == [302] * 20 + [429]
    assert ask(visitor, REMOTE_ADDR="192.0.2.1").status_code == 302


@pytest.mark.parametrize("email", ["", "nobody", "a@example.org\nBcc: b@example.org"])
def test_a_wrong_address_stores_nothing(pair, visitor, email):
    assert ask(visitor, email).status_code == 400
    assert Follow.objects.count() == 1 and not Mail.objects.exists()


def test_without_a_mail_server_only_the_feed_is_offered(pair, visitor, settings):
    settings.EMAIL_BACKEND = "federation.mail_log.EmailBackend"
    assert FORM not in visitor.get("/players/2/").text
    for page in (visitor.get(FORM), ask(visitor)):
        assert "sends no mail" in page.text and "/players/2/feed.atom" in page.text
        assert "<form" not in page.text
    assert Follow.objects.count() == 1 and not Mail.objects.exists()


def test_a_hidden_player_cannot_be_followed_and_showing_them_revives_nothing(pair, visitor):
    link = f"/following/{pair.follow.key}/"
    pair.an.hidden = True
    pair.an.save()
    assert ask(visitor, address="/players/1/follow/").status_code == 404
    assert "Lefèvre" not in visitor.get(link).text + visitor.get(f"{link}stop/").text
    pair.an.hidden = False
    pair.an.save()
    publish(pair.list, APRIL)
    assert told() == []
