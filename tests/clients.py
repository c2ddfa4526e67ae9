"""Test clients that are signed in as staff or as organisers."""

from django.contrib.auth.models import Group, User
from django.test import Client

from ratings.players.models import Club
from ratings.tournaments.models import Organiser

PASSWORD = "bishop takes seven pawns"


def signed_in(user):
    client = Client()
    client.force_login(user)
    client.user = user
    return client


def staff_user(group):
    user = User.objects.create_user(group.split()[-1], password="a long password", is_staff=True)
    user.groups.add(Group.objects.get(name=group))
    return user


def staff_client(group):
    return signed_in(staff_user(group))


def organiser_client(name, club_code):
    club, _ = Club.objects.get_or_create(code=club_code, defaults={"name": f"Club {club_code}"})
    user = User.objects.create_user(name, f"{name}@example.org", PASSWORD)
    Organiser.objects.create(user=user, club=club, approved=True)
    return signed_in(user)
