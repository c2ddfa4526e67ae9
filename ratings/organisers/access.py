"""Who may send results."""

from typing import cast

from django.contrib.auth.models import User
from django.http import HttpRequest

from ratings.tournaments.models import Organiser


def signed_in(request: HttpRequest) -> User:
    """For views behind `login_required`."""
    return cast(User, request.user)


def organiser_of(user: User) -> Organiser | None:
    organiser = getattr(user, "organiser", None)
    return organiser if organiser and organiser.approved else None
