"""Mail to an organiser in their language, and the layout of a mail's text."""

from collections.abc import Sequence

from django.conf import settings
from django.contrib.auth.models import User
from django.urls import reverse

from ratings.base.mail import mail
from ratings.tournaments.models import Organiser
from ratings.words import Message, say

MOST_BULLETS = 50


def mail_user(user: User, subject: Message, body: Message) -> None:
    if user.is_active:
        languages = Organiser.objects.filter(user=user).values_list("language", flat=True)
        mail([user.email], subject, body, languages.first() or "")


def link(route: str, *args: object) -> str:
    return settings.SITE_URL + reverse(route, args=args)


def paragraphs(*parts: Message) -> Message:
    return _stacked(parts, "", "\n\n")


def bullets(lines: Sequence[Message]) -> Message:
    more = len(lines) - MOST_BULLETS
    rest = [say("And {count} more.", count=more)] if more > 0 else []
    return _stacked([*lines[:MOST_BULLETS], *rest], "- ", "\n")


def _stacked(parts: Sequence[Message], prefix: str, between: str) -> Message:
    values = {f"part{number}": part for number, part in enumerate(parts)}
    return Message(between.join(f"{prefix}{{{name}}}" for name in values), values)
