"""The demo's accounts. Their passwords are new each time, and are kept nowhere."""

import secrets

from django.contrib.auth.models import User

from ratings.players.models import Club
from ratings.tournaments.models import Organiser
from ratings.words import Refusal, say

STAFF, ORGANISER = "demo-staff", "demo-organiser"


def create_staff() -> User:
    return User.objects.create_superuser(STAFF, "staff@example.org")


def create_accounts(club: Club) -> Organiser:
    create_staff()
    user = User.objects.create_user(ORGANISER, "organiser@example.org")
    return Organiser.objects.create(user=user, club=club, approved=True)


def new_passwords() -> dict[str, str]:
    users = User.objects.filter(username__in=[STAFF, ORGANISER])
    if not users.filter(username=STAFF).exists():
        raise Refusal(say("This database does not hold the demo."))
    passwords = {user.username: secrets.token_urlsafe(9) for user in users}
    for user in users:
        user.set_password(passwords[user.username])
        user.save()
    return passwords
