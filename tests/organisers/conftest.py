import pytest
from django.contrib.auth.models import User
from django.test import Client

from ratings.players.models import Club
from ratings.tournaments.models import Organiser
from tests.organisers.pages import PASSWORD


def _signed_in(user):
    client = Client()
    client.force_login(user)
    client.user = user
    return client


def _organiser(name, club_code):
    club, _ = Club.objects.get_or_create(code=club_code, defaults={"name": f"Club {club_code}"})
    user = User.objects.create_user(name, f"{name}@example.org", PASSWORD)
    Organiser.objects.create(user=user, club=club, approved=True)
    return _signed_in(user)


@pytest.fixture
def owner(db):
    return _organiser("olga", "101")


@pytest.fixture
def clubmate(db):
    return _organiser("carl", "101")


@pytest.fixture
def outsider(db):
    return _organiser("otto", "202")


@pytest.fixture
def officer(db):
    return _signed_in(User.objects.create_superuser("rita", "rita@example.org", PASSWORD))


@pytest.fixture
def visitor(db):
    return Client()


@pytest.fixture
def committed(django_capture_on_commit_callbacks):
    """Use as `with committed():`, for mail that waits for its transaction."""
    return lambda: django_capture_on_commit_callbacks(execute=True)
