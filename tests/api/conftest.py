import pytest

from ratings.accounts.tokens import make_token
from ratings.tournaments.models import Organiser


@pytest.fixture(autouse=True)
def _fixed_date(in_may):
    pass


@pytest.fixture
def token_for(django_user_model):
    def make(username):
        user = django_user_model.objects.create_user(username)
        return make_token(Organiser.objects.create(user=user, approved=True), "Club laptop")

    return make
