"""API tokens: shown once, stored as a hash, and revocable."""

import hashlib
import secrets

from django.contrib.auth.models import User
from django.db import transaction
from django.utils import timezone

from ratings.accounts.models import Token
from ratings.base.changes import record_change
from ratings.tournaments.models import Organiser
from ratings.words import Refusal, say


def digest_of(secret: str) -> str:
    """Hash a long random secret. SECRET_KEY is not used, so the hash survives a restore."""
    return hashlib.sha256(secret.encode(errors="replace")).hexdigest()


@transaction.atomic
def make_token(organiser: Organiser, name: str) -> str:
    """Make a token, and return its secret. A name in use is refused, so a reload makes none."""
    Organiser.objects.select_for_update().get(pk=organiser.pk)
    if Token.objects.filter(organiser=organiser, name=name, revoked_at=None).exists():
        raise Refusal(
            say(
                "You already have the token “{name}”, which cannot be shown again. "
                "Revoke it first, or choose another name.",
                name=name,
            )
        )
    text = f"klm_{secrets.token_urlsafe(32)}"
    token = Token.objects.create(organiser=organiser, name=name, digest=digest_of(text))
    record_change(organiser.user, token, say("Made the token “{name}”.", name=name))
    return text


@transaction.atomic
def revoke_token(token: Token, by: User | None) -> None:
    if Token.objects.filter(pk=token.pk, revoked_at=None).update(revoked_at=timezone.now()):
        record_change(by, token, say("Revoked the token “{name}”.", name=token.name))


def organiser_for_token(text: str) -> Organiser | None:
    """Return the token's organiser, or None if it is revoked or they are suspended or inactive."""
    valid = Token.objects.filter(
        revoked_at=None, organiser__approved=True, organiser__user__is_active=True
    )
    token = valid.select_related("organiser__user").filter(digest=digest_of(text)).first()
    if token is None:
        return None
    if token.last_used_on != (today := timezone.localdate()):
        Token.objects.filter(pk=token.pk).update(last_used_on=today)
    return token.organiser
