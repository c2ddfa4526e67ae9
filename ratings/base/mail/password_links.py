"""Password links. One is made as its mail leaves, so it is never stored and cannot expire first."""

from django.conf import settings
from django.contrib.auth.models import User
from django.contrib.auth.tokens import default_token_generator
from django.urls import reverse
from django.utils.http import urlsafe_base64_encode

from ratings.base.models import Mail
from ratings.words import Refusal, say

PASSWORD_LINK = "[•••]"
"""Stands for the link in a stored body."""


def password_link(user: User) -> str:
    """Return a link to set the password. It expires in three days, on use, or on a sign-in."""
    key = urlsafe_base64_encode(str(user.pk).encode())
    token = default_token_generator.make_token(user)
    return settings.SITE_URL + reverse("choose_password", args=[key, token])


def body_with_link(mail: Mail) -> str:
    user = mail.link_for
    if user is None:
        return mail.body
    if not user.is_active or user.email.lower() != mail.to.lower():
        raise Refusal(say("The account has been switched off, or has another address now."))
    return mail.body.replace(PASSWORD_LINK, password_link(user))
