"""Where mail goes without EMAIL_URL: to standard error, so that it never mixes with results."""

import sys
from typing import Any

from django.core.mail.backends import console


class EmailBackend(console.EmailBackend):
    def __init__(self, **options: Any) -> None:
        super().__init__(stream=sys.stderr, **options)
