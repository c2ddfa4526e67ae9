from datetime import UTC, datetime
from types import SimpleNamespace

import pytest
import time_machine
from django.contrib.auth.models import User
from django.test import Client

from ratings.players.models import Club
from ratings.tournaments.models import Organiser
from tests.builders import member, open_with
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


@pytest.fixture
def players(national):
    """Four members and two namesakes, on a list that opened on 1 January 2024. It is February."""
    people = {
        "ann": member("Aerts, Ann", "11", "101", birth_year=1980),
        "bob": member("Boon, Bob", "12", "101", birth_year=1975),
        "cas": member("Claes, Cas", "13", "202", birth_year=1999),
        "dirk": member("Dewit, Dirk", "14", "202", birth_year=1961),
        "jan": member("Peeters, Jan", "21", "101", birth_year=1950),
        "young_jan": member("Peeters, Jan", "22", "202", birth_year=2010),
    }
    with time_machine.travel(datetime(2024, 2, 20, 12, tzinfo=UTC)):
        open_with(national, dict.fromkeys(people.values(), 1800))
        yield SimpleNamespace(**people)
