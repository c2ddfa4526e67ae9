"""The authentication backend, with lockouts after failed sign-ins (django-axes)."""

from typing import Any

from axes.backends import AxesBackend
from axes.models import AccessAttempt
from django.conf import settings
from django.contrib.auth.backends import ModelBackend
from django.contrib.auth.models import User
from django.core.exceptions import PermissionDenied
from django.db.models import Q, Sum
from django.http import HttpRequest
from django.utils import timezone

from ratings.web.rate_limit import network_address

MOST_FAILURES_FROM_ONE_ADDRESS = 50


class SignInBackend(AxesBackend):
    """Takes a user name or an e-mail address, in any letter case."""

    def authenticate(
        self,
        request: HttpRequest | None,
        username: str | None = None,
        password: str | None = None,
        **kwargs: Any,
    ) -> User | None:
        # Without a request the caller is a script on the server, which needs no lockout.
        if request is not None:
            super().authenticate(request, username, password, **kwargs)
            _refuse_guessing_across_accounts(request)
        return ModelBackend.authenticate(self, request, _username_for(username or ""), password)


def accounts_named(name: str) -> list[User]:
    if not name:
        return []
    return list(User.objects.filter(Q(username__iexact=name) | Q(email__iexact=name)))


def throttled_name(request: HttpRequest, credentials: dict[str, Any] | None) -> str:
    """Return the name that failures count against, the same for a user name and its e-mail."""
    typed = (credentials or request.POST).get("username") or ""
    return _username_for(typed.strip()).lower()[:150]


def _username_for(name: str) -> str:
    usernames = [account.username for account in accounts_named(name)]
    return usernames[0] if len(usernames) == 1 else name


def _refuse_guessing_across_accounts(request: HttpRequest) -> None:
    recent = AccessAttempt.objects.filter(
        ip_address=network_address(request),
        attempt_time__gte=timezone.now() - settings.AXES_COOLOFF_TIME,
    )
    failures = recent.aggregate(total=Sum("failures_since_start", default=0))["total"]
    if failures >= MOST_FAILURES_FROM_ONE_ADDRESS:
        request.axes_locked_out = True  # type: ignore[attr-defined]
        raise PermissionDenied
