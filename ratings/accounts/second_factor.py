"""Codes from an authenticator app, and recovery codes for when it is lost."""

from django.conf import settings
from django.contrib.auth.models import User
from django.db import transaction
from django.utils.crypto import get_random_string
from django_otp.plugins.otp_totp.models import TOTPDevice

from ratings.accounts.models import RecoveryCode
from ratings.accounts.tokens import digest_of
from ratings.base.changes import record_change
from ratings.words import Refusal, say

RECOVERY_CODES = 8
UNMISTAKABLE = "abcdefghjkmnpqrstuvwxyz23456789"


def is_required_of(user: User) -> bool:
    return settings.STAFF_SECOND_FACTOR and (user.is_staff or user.is_superuser)


def is_enrolled(user: User) -> bool:
    return TOTPDevice.objects.filter(user=user, confirmed=True).exists()


def device_for(user: User) -> TOTPDevice:
    """Return the user's device, creating an unconfirmed one if there is none."""
    known = TOTPDevice.objects.filter(user=user).order_by("-confirmed", "id").first()
    return known or TOTPDevice.objects.create(user=user, name="app", confirmed=False)


def check_code(device: TOTPDevice, typed: str) -> None:
    """Accept a code from the app or a recovery code, or refuse. Each failure doubles the wait."""
    code = _normalised(typed)
    # Raise after the transaction, or the count of failures would be rolled back.
    with transaction.atomic():
        device = TOTPDevice.objects.select_for_update().get(pk=device.pk)
        allowed, _ = device.verify_is_allowed()
        if allowed and (_use_recovery_code(device, code) or device.verify_token(code)):
            return
    if not allowed:
        raise Refusal(say("Too many wrong codes. Wait a little, then try again."))
    raise Refusal(say("That code is wrong, or has been used. Try the next one that the app shows."))


def enrol(device: TOTPDevice, typed: str) -> list[str]:
    """Confirm the device by its first code, and return the recovery codes."""
    check_code(device, typed)
    with transaction.atomic():
        TOTPDevice.objects.filter(pk=device.pk).update(confirmed=True)
        record_change(device.user, device.user, say("Set up a second factor."))
        return renew_recovery_codes(device.user)


@transaction.atomic
def renew_recovery_codes(user: User) -> list[str]:
    codes = [
        "-".join(get_random_string(4, UNMISTAKABLE) for _ in range(4))
        for _ in range(RECOVERY_CODES)
    ]
    RecoveryCode.objects.filter(user=user).delete()
    RecoveryCode.objects.bulk_create(
        RecoveryCode(user=user, digest=digest_of(_normalised(code))) for code in codes
    )
    return codes


@transaction.atomic
def reset_second_factor(user: User, by: User | None) -> None:
    TOTPDevice.objects.filter(user=user).delete()
    RecoveryCode.objects.filter(user=user).delete()
    record_change(by, user, say("Removed the second factor."))


def _use_recovery_code(device: TOTPDevice, code: str) -> bool:
    used, _ = RecoveryCode.objects.filter(user=device.user, digest=digest_of(code)).delete()
    if used:
        device.throttle_reset()
    return bool(used)


def _normalised(code: str) -> str:
    return "".join(filter(str.isalnum, code.lower()))
