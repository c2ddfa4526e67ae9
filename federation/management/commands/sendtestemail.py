from typing import Any

from django.core.management.base import CommandError
from django.core.management.commands import sendtestemail

from ratings.base.mail import sends_mail


class Command(sendtestemail.Command):
    """Django's command, which without a mail server would print that it was successful."""

    def handle(self, *args: Any, **options: Any) -> None:
        if not sends_mail():
            raise CommandError("Nothing was sent, because EMAIL_URL is not set.")
        try:
            super().handle(*args, **options)
        except OSError as error:
            raise CommandError(f"The server in EMAIL_URL did not take it: {error}") from error
