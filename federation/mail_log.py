"""The backend without EMAIL_URL. The outbox never uses it; `sendtestemail` prints through it."""

import sys
from typing import Any

from django.core.mail.backends import console


class EmailBackend(console.EmailBackend):
    def __init__(self, **options: Any) -> None:
        super().__init__(stream=sys.stderr, **options)
