"""What hiding and erasing do to mail for the public that has not gone."""

import pytest

from ratings.base.models import Mail
from ratings.following.models import Follow
from ratings.lists.publish.publishing import publish
from ratings.members.erasing.person import erase_person
from ratings.members.merging import merge_players
from ratings.tournaments.disputes import answer_dispute
from ratings.tournaments.models import Dispute, Tournament
from tests.builders import APRIL, member
from tests.following.steps import WON, correct, told


def hide_at_the_desk(client, player):
    path = f"/admin/players/player/{player.pk}/change/"
    page = client.get(path)
    formsets = [each.formset for each in page.context["inline_admin_formsets"]]
    forms = [page.context["adminform"].form]
    forms += [form for each in formsets for form in (each.management_form, *each.initial_forms)]
    sent = {f.html_name: f.value() for form in forms for f in form if f.value() is not None}
    assert client.post(path, sent | {"hidden": "on"}).status_code == 302


def answered(game, name, answer):
    dispute = Dispute.objects.create(game=game, name=name, email="a@example.org", text="Wrong")
    answer_dispute(dispute, answer, None)
    return dispute


@pytest.mark.parametrize("state", ["waiting", "failed", "kept"])
def test_an_answer_loses_the_name_of_someone_who_is_hidden_meanwhile(pair, officer, state):
    Tournament.objects.update(name="Bert Maes Cup")
    answered(pair.game, "An", "Maes agrees.")
    Mail.objects.update(state=state)
    hide_at_the_desk(officer, pair.bert)
    mail = Mail.objects.get()
    assert (mail.subject, mail.state) == ("About your game in […] Cup", state)
    assert "[…] agrees." in mail.body and "Maes" not in mail.body


@pytest.mark.parametrize("language", ["en", "nl", "fr"])
def test_a_followers_letter_loses_it_from_the_reason_and_nothing_else(pair, language):
    Follow.objects.update(language=language)
    publish(pair.list, APRIL)
    told()
    correct(pair, 0, "Bert Maes won.\nSo says Maes.")
    told()
    before = Mail.objects.latest("pk").body
    merge_players(pair.bert, member("Maes, B.", "9", hidden=True), "One person")
    after = Mail.objects.latest("pk").body
    assert after != before
    assert after == before.replace("Bert Maes", "[…]").replace("Maes", "[…]")


def test_erasing_leaves_a_namesakes_dispute_and_the_mail_to_their_followers(pair):
    publish(pair.list, APRIL)
    told()
    dispute = answered(pair.game, "An Lefèvre", "Dear An Lefèvre, it is right.")
    erase_person(member("Lefèvre, An", "9"), "Asked")
    dispute.refresh_from_db()
    assert (dispute.name, dispute.email) == ("An Lefèvre", "a@example.org")
    assert Mail.objects.count() == 2 and Mail.objects.filter(subject=WON).exists()
