"""Backends that write mail to standard error, where the log goes."""

import sys
from typing import Any

from django.core.mail.backends import console


class PrintingBackend(console.EmailBackend):
    """The backend of `consolemail://`. The outbox takes what it prints as sent."""

    def __init__(self, **options: Any) -> None:
        super().__init__(stream=sys.stderr, **options)


class EmailBackend(PrintingBackend):
    """The backend without EMAIL_URL. The outbox never uses it, and keeps its mail."""
