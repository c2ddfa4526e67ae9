import re

import pytest
from django.contrib.auth.models import User

from ratings.accounts.first_account import first_account_link
from ratings.accounts.models import Token
from ratings.accounts.organisers import approve_organiser, invite_organiser
from ratings.accounts.tokens import make_token, organiser_for_token
from ratings.tournaments.models import Organiser
from ratings.words import Refusal
from tests.clients import PASSWORD
from tests.organisers.pages import is_signed_in, path_in, text_of

NEW_PASSWORD = {"new_password1": PASSWORD, "new_password2": PASSWORD}
FIRST = {"username": "rita", "password1": PASSWORD, "password2": PASSWORD}


def ask(client, email="nina@example.org"):
    return client.post("/account/ask/", {"name": "Nina Vos", "email": email, "note": "An open"})


def test_an_invitation_leads_to_an_account(visitor, mailoutbox, committed):
    with committed():
        invite_organiser("Nina Vos", "Nina@example.org", None, "en", None)
    form = visitor.get(path_in(mailoutbox[0].body)).url
    assert visitor.post(form, NEW_PASSWORD).url == "/reports/"
    with pytest.raises(Refusal, match="already"):
        invite_organiser("Nina Vos", "nina@example.org", None, "en", None)


def test_who_asks_gets_a_link_only_once_approved(superuser, visitor, mailoutbox, committed):
    with committed():
        ask(visitor)
        visitor.post("/account/password/forgotten/", {"email": "nina@example.org"})
    assert [mail.to for mail in mailoutbox] == [["rita@example.org"]]
    with committed():
        for _ in range(2):
            approve_organiser(Organiser.objects.get(), superuser.user)
    assert [mail.to for mail in mailoutbox[1:]] == [["nina@example.org"]]


def test_asking_tells_nothing_of_who_has_an_account(owner, visitor):
    assert text_of(ask(visitor, "olga@example.org")) == text_of(ask(visitor))
    assert User.objects.count() == 2


def test_asking_is_limited(visitor):
    pages = [ask(visitor, f"nina{number}@example.org") for number in range(4)]
    assert "Try again in an hour" in text_of(pages[3])
    assert Organiser.objects.count() == 3


def test_the_first_account_is_made_once(visitor):
    link = first_account_link()
    assert visitor.post(link[:-3] + "/", FIRST).status_code == 404
    assert visitor.post(link, FIRST).url == "/admin/"
    assert is_signed_in(visitor)
    assert User.objects.get().is_superuser
    assert first_account_link() is None
    assert visitor.post(link, FIRST | {"username": "second"}).status_code == 404


def test_a_token_is_shown_once_and_not_kept(owner):
    token = re.search(r"klm_\S+", text_of(owner.post("/account/", {"name": "Club site"}))).group()
    assert organiser_for_token(token) == owner.user.organiser
    assert organiser_for_token(token[:-1]) is None
    assert token not in text_of(owner.get("/account/"))
    assert token not in str(Token.objects.values().get())


def test_reloading_makes_no_second_token(owner):
    first, again = (text_of(owner.post("/account/", {"name": "Club site"})) for _ in range(2))
    assert "klm_" in first and "klm_" not in again and "You already have the token" in again
    owner.post(f"/account/tokens/{Token.objects.get().pk}/revoke/")
    assert "klm_" in text_of(owner.post("/account/", {"name": "Club site"}))


def test_a_suspended_organiser_is_told_that_no_token_was_made(owner):
    Organiser.objects.update(approved=False)
    assert "No token was made" in text_of(owner.post("/account/", {"name": "Club site"}))
    assert not Token.objects.exists()


def test_only_its_owner_revokes_a_token(owner, clubmate, outsider, visitor):
    token = make_token(owner.user.organiser, "Club site")
    path = f"/account/tokens/{Token.objects.get().pk}/revoke/"
    assert [who.post(path).status_code for who in (clubmate, outsider, visitor)] == [404, 404, 302]
    assert organiser_for_token(token)
    owner.post(path)
    assert organiser_for_token(token) is None


@pytest.mark.parametrize(("model", "flag"), [(Organiser, "approved"), (User, "is_active")])
def test_a_token_ends_with_its_account(owner, model, flag):
    token = make_token(owner.user.organiser, "Club site")
    model.objects.update(**{flag: False})
    assert organiser_for_token(token) is None
