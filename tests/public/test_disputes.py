from datetime import timedelta
from uuid import UUID

import time_machine
from django.test import Client
from django.utils import timezone

from ratings.base.models import Federation, Mail
from ratings.players.models import Player
from ratings.public.views import disputes
from ratings.tournaments.disputes import answer_dispute
from ratings.tournaments.models import Dispute, Tournament
from ratings.web.models import FormUse
from tests.pages import words
from tests.public.pages import text_at


def send(client, game, text="It was a draw.", address="192.0.2.1", **changes):
    form = {"name": "An", "email": "an@example.org", "text": text} | changes
    return client.post(f"/games/{game.pk}/dispute/", form, REMOTE_ADDR=address)


def test_a_visitor_disputes_a_game_and_pressing_twice_does_it_once(client, cast):
    assert "Lefèvre, An 1-0 Maes, Bert" in text_at(client, f"/games/{cast.won.pk}/dispute/")
    send(client, cast.won)
    assert "Thank you." in text_at(client, send(client, cast.won).url)
    dispute = Dispute.objects.get()
    assert (dispute.game, dispute.text, dispute.language) == (cast.won, "It was a draw.", "en")
    assert "192.0.2.1" not in str([*Dispute.objects.values(), *FormUse.objects.values()])


def test_one_sender_gets_five_an_hour(client, cast):
    statuses = [send(client, cast.won, f"Try {n}", f"2001:db8::{n}").status_code for n in range(6)]
    assert statuses == [302] * 5 + [429]
    refused = send(client, cast.won, "My long story", "2001:db8::99")
    assert "try again in an hour" in words(refused.content.decode())
    assert b"My long story" in refused.content
    assert send(client, cast.won, "Someone else").status_code == 302
    with time_machine.travel(timezone.now() + timedelta(minutes=61)):
        assert send(client, cast.won, "Later", "2001:db8::1").status_code == 302


def test_a_refusal_for_the_whole_site_costs_the_sender_no_try(client, cast, monkeypatch):
    monkeypatch.setattr(disputes, "MOST_FROM_EVERYONE", 1)
    assert send(client, cast.won, "First", "192.0.2.2").status_code == 302
    assert [send(client, cast.won, f"Try {n}").status_code for n in range(5)] == [429] * 5
    monkeypatch.undo()
    assert send(client, cast.won, "Again").status_code == 302


def test_a_bad_form_stores_nothing(client, cast):
    for fault in ({"email": "an"}, {"text": ""}, {"text": "x" * 2001}, {"name": "A\0"}):
        assert send(client, cast.won, **fault).status_code == 400
    expired = send(Client(enforce_csrf_checks=True), cast.won)
    assert (expired.status_code, b"That form has expired" in expired.content) == (403, True)
    assert not Dispute.objects.exists()


def test_the_answer_appears_at_a_private_address(client, cast, no_mail_server):
    address = send(client, cast.won).url
    page = Client().get(address)
    assert "This site sends no mail." in page.text and "an@example.org" not in page.text
    assert "no-store" in page["Cache-Control"]
    assert (page["Referrer-Policy"], page["X-Robots-Tag"]) == ("no-referrer", "noindex")
    answer_dispute(Dispute.objects.get(), "Bert Maes <agrees>.", None)
    assert "Bert Maes &lt;agrees&gt;." in client.get(address).text
    assert client.get(f"/disputes/{UUID(int=1)}/").status_code == 404


def test_the_same_words_from_another_browser_do_not_lead_to_that_address(client, cast):
    first, again, other = (send(each, cast.won).url for each in (client, client, Client()))
    assert first == again != other


def test_the_answer_names_no_hidden_player(client, cast):
    Player.objects.filter(pk=cast.bert.pk).update(hidden=True)
    Tournament.objects.update(name="Bert Maes Cup")
    address = send(client, cast.won, "Is it Bert Maes?").url
    answer_dispute(Dispute.objects.get(), "Maes agrees.", None)
    mail = Mail.objects.get()
    for text in (text_at(client, address), mail.subject + mail.body):
        assert "[…] agrees." in text and "Maes" not in text


def test_the_mailed_answer_leads_to_the_game_and_takes_a_reply(client, cast, mailoutbox, committed):
    Federation.objects.update_or_create(pk=1, defaults={"email": "office@example.org"})
    address = send(client, cast.won).url
    with committed():
        answer_dispute(Dispute.objects.get(), "Which round?", None)
    (mail,) = mailoutbox
    assert mail.body.endswith(f"\nhttp://localhost:8000{address}")
    assert mail.message()["Reply-To"] == "office@example.org"
