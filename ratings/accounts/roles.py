"""Who the signed-in user is, and what staff may do."""

from typing import cast

from django.contrib.auth.models import User
from django.http import HttpRequest


def signed_in(request: HttpRequest) -> User:
    """Return the request's user, typed as `User`. Use it only behind `login_required`."""
    return cast(User, request.user)


def has_staff_right(user: User, right: str) -> bool:
    return user.is_staff and user.has_perm(right)


def is_reviewer(user: User) -> bool:
    return has_staff_right(user, "tournaments.change_report")
