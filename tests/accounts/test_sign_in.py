from datetime import timedelta

import pytest
import time_machine
from django.utils import timezone

from ratings.web.rate_limit import client_address, client_network
from tests.clients import PASSWORD
from tests.organisers.pages import is_signed_in, path_in, text_of


def sign_in(client, name, password=PASSWORD, path="/sign-in/", **extra):
    return client.post(path, {"username": name, "password": password}, **extra)


@pytest.mark.parametrize("name", ["olga", "OLGA", "Olga@Example.org"])
def test_signs_in_by_name_or_address_in_any_case(owner, visitor, name):
    assert sign_in(visitor, name).url == "/reports/"


def test_staff_land_at_the_desk(superuser, visitor):
    assert sign_in(visitor, "rita").url == "/admin/"


def test_signing_out_takes_a_post(owner):
    assert owner.get("/sign-out/").status_code == 405
    owner.post("/sign-out/")
    assert not is_signed_in(owner)


def test_signing_in_without_a_request(owner, visitor):
    assert not visitor.login(username="olga", password="wrong")
    assert visitor.login(username="olga", password=PASSWORD)


@pytest.mark.parametrize("name", ["a\x00b", "x" * 5000, ""])
def test_an_impossible_name_is_only_wrong(visitor, name):
    assert sign_in(visitor, name).status_code == 200


@pytest.mark.parametrize("path", ["/sign-in/", "/admin/login/"])
def test_five_misses_lock_for_a_quarter_of_an_hour(superuser, visitor, path):
    for name in ["rita", "RITA", "rita@example.org", "Rita", "rita"]:
        sign_in(visitor, name, "wrong", path)
    locked = sign_in(visitor, "rita", path=path)
    assert locked.status_code == 429
    assert "Wait a quarter of an hour" in text_of(locked)
    assert not is_signed_in(visitor)
    with time_machine.travel(timezone.now() + timedelta(minutes=16)):
        assert sign_in(visitor, "rita", path=path).status_code == 302


def test_one_address_cannot_try_many_accounts(owner, visitor):
    for number in range(50):
        sign_in(visitor, f"user{number}", "wrong")
    assert sign_in(visitor, "olga").status_code == 429
    assert sign_in(visitor, "olga", REMOTE_ADDR="192.0.2.7").status_code == 302


def test_behind_a_proxy_only_the_guesser_is_locked(owner, visitor, settings):
    settings.PROXY_COUNT = 1
    for number in range(5):
        sign_in(visitor, "olga", "wrong", HTTP_X_FORWARDED_FOR=f"198.51.100.{number}, 192.0.2.1")
    assert sign_in(visitor, "olga", HTTP_X_FORWARDED_FOR="192.0.2.1").status_code == 429
    assert sign_in(visitor, "olga", HTTP_X_FORWARDED_FOR="192.0.2.2").status_code == 302


def test_a_guesser_cannot_move_to_the_next_ipv6_address(owner, visitor):
    for number in range(1, 6):
        sign_in(visitor, "olga", "wrong", REMOTE_ADDR=f"2001:db8::{number}")
    assert sign_in(visitor, "olga", REMOTE_ADDR="2001:db8::99").status_code == 429
    assert sign_in(visitor, "olga", REMOTE_ADDR="2001:db8:0:1::1").status_code == 302


@pytest.mark.parametrize(
    ("proxies", "header", "address"),
    [
        (0, "192.0.2.1", "127.0.0.1"),
        (1, "", "127.0.0.1"),
        (2, "192.0.2.1, 192.0.2.2, 192.0.2.3", "192.0.2.2"),
        (2, "192.0.2.1", "192.0.2.1"),
        (1, "nonsense", None),
    ],
)
def test_the_address_is_what_our_own_proxy_saw(rf, settings, proxies, header, address):
    settings.PROXY_COUNT = proxies
    assert client_address(rf.get("/", HTTP_X_FORWARDED_FOR=header)) == address


def test_a_forgotten_password_is_chosen_again_once(owner, visitor, mailoutbox, committed):
    with committed():
        visitor.post("/account/password/forgotten/", {"email": "OLGA@example.org"})
    link = path_in(mailoutbox[0].body)
    form = visitor.get(link).url
    weak = visitor.post(form, {"new_password1": "password", "new_password2": "password"})
    assert "too short" in text_of(weak)
    visitor.post(form, {"new_password1": "rook and knight", "new_password2": "rook and knight"})
    assert is_signed_in(visitor)
    assert "This link has been used" in text_of(visitor.get(link))


def test_forgetting_tells_nothing_and_floods_nobody(owner, visitor, mailoutbox, committed):
    with committed():
        pages = [
            text_of(visitor.post("/account/password/forgotten/", {"email": email}))
            for email in ["nobody@example.org", *["olga@example.org"] * 4]
        ]
    assert pages[0] == pages[1]
    assert "Try again in an hour" in pages[4]
    assert len(mailoutbox) == 3


def test_changing_a_password(owner, visitor):
    new = "rook and knight"
    owner.post(
        "/account/password/", {"old_password": PASSWORD, "new_password1": new, "new_password2": new}
    )
    assert visitor.login(username="olga", password=new)


@pytest.mark.parametrize("path", ["/sign-in/", "/admin/login/"])
def test_pages_may_load_only_from_this_site(visitor, path):
    policy = visitor.get(path)["Content-Security-Policy"]
    assert "default-src 'self'" in policy
    assert "unsafe" not in policy


@pytest.mark.parametrize(
    ("address", "network"),
    [
        ("192.0.2.1", "192.0.2.1"),
        ("::ffff:192.0.2.1", "192.0.2.1"),
        ("2001:db8::7", "2001:db8::/64"),
    ],
)
def test_form_limits_go_by_ipv4_address_or_ipv6_block(rf, address, network):
    assert client_network(rf.get("/", REMOTE_ADDR=address)) == network
