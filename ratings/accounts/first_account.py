"""Creates the first staff account of a new installation, through a signed link."""

from django.contrib.auth.models import User
from django.core import signing
from django.db import transaction
from django.urls import reverse

from ratings.base.changes import record_change
from ratings.base.locks import lock_records
from ratings.lists.settings.club_list import say_whether_club
from ratings.words import Refusal, say

SALT = "klassement.first_account"
VALID_SECONDS = 7 * 24 * 60 * 60


def first_account_link() -> str | None:
    """Return the signed path of the page that creates it, or None once there is staff."""
    if _has_staff():
        return None
    return reverse("first_account", args=[signing.dumps("first", salt=SALT)])


def is_first_account_link(signature: str) -> bool:
    try:
        signing.loads(signature, salt=SALT, max_age=VALID_SECONDS)
    except signing.BadSignature:
        return False
    return True


@transaction.atomic
def make_first_account(
    username: str, email: str, password: str, *, for_a_club: bool = False
) -> User:
    # So that two people with the link cannot both create one.
    lock_records()
    if _has_staff():
        raise Refusal(say("The first account has been made already. Sign in with it."))
    user = User.objects.create_superuser(username, email, password)
    record_change(user, user, say("Made the first staff account."))
    if for_a_club:
        say_whether_club(True, user)
    return user


def _has_staff() -> bool:
    return User.objects.filter(is_staff=True).exists()
