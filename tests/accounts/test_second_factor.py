from datetime import timedelta

import pytest
import time_machine
from django.core.management import CommandError, call_command
from django.utils import timezone
from django_otp.oath import totp
from django_otp.plugins.otp_totp.models import TOTPDevice

from ratings.accounts.models import RecoveryCode
from tests.organisers.pages import text_of

PAGE = "/account/second-factor/"


@pytest.fixture(autouse=True)
def clock(settings):
    settings.STAFF_SECOND_FACTOR = True
    with time_machine.travel(timezone.now(), tick=False) as traveller:
        yield traveller


def code_now():
    return f"{totp(TOTPDevice.objects.get().bin_key):06}"


def enrol(client):
    client.get(PAGE)
    return client.post(PAGE, {"code": code_now()}).context["codes"]


def sign_in_again(client):
    client.logout()
    client.force_login(client.user)


@pytest.mark.parametrize("path", ["/admin/", "/admin/auth/user/", "/upload/", "/account/"])
def test_staff_get_nowhere_until_they_have_set_it_up(superuser, path):
    assert superuser.get(path).url == f"{PAGE}?next={path}"
    enrol(superuser)
    assert superuser.get(path).status_code == 200


def test_organisers_need_none_but_may_have_one(owner):
    assert owner.get("/account/").status_code == 200
    enrol(owner)
    sign_in_again(owner)
    assert owner.get("/account/").url.startswith(PAGE)


def test_the_password_alone_shows_no_key_and_removes_nothing(superuser):
    enrol(superuser)
    sign_in_again(superuser)
    assert "key" not in superuser.get(PAGE).context
    superuser.post(PAGE, {"code": "x", "remove": ""})
    assert TOTPDevice.objects.get().confirmed


def test_a_code_works_once(superuser, clock):
    enrol(superuser)
    sign_in_again(superuser)
    assert "has been used" in text_of(superuser.post(PAGE, {"code": code_now()}))
    clock.shift(timedelta(seconds=30))
    assert superuser.post(f"{PAGE}?next=//example.org/", {"code": code_now()}).url == "/admin/"
    assert superuser.get("/admin/").status_code == 200


def test_a_recovery_code_works_once_and_is_not_kept(superuser):
    code = enrol(superuser)[0]
    assert code.replace("-", "") not in str(list(RecoveryCode.objects.values()))
    sign_in_again(superuser)
    assert superuser.post(PAGE, {"code": code.upper()}).status_code == 302
    sign_in_again(superuser)
    assert superuser.post(PAGE, {"code": code}).status_code == 200


def test_a_miss_makes_the_next_try_wait(superuser):
    code = enrol(superuser)[0]
    sign_in_again(superuser)
    superuser.post(PAGE, {"code": "wrong"})
    assert "Too many wrong codes" in text_of(superuser.post(PAGE, {"code": code}))


def test_renewing_the_codes_and_removing_the_device(superuser):
    old = enrol(superuser)
    new = superuser.post(PAGE, {"code": old[0]}).context["codes"]
    assert RecoveryCode.objects.count() == len(set(new) - set(old)) == 8
    superuser.post(PAGE, {"code": new[0], "remove": ""})
    assert not TOTPDevice.objects.exists()


def test_a_lost_device_is_reset_by_a_command(superuser):
    enrol(superuser)
    call_command("reset_second_factor", "rita")
    assert "Set up a second factor" in text_of(superuser.get("/admin/", follow=True))
    with pytest.raises(CommandError, match="No account"):
        call_command("reset_second_factor", "nobody")
