import pytest

from ratings.accounts.tokens import make_token
from ratings.tournaments.models import Organiser
from tests.public.conftest import _in_may, cast, corrected  # noqa: F401


@pytest.fixture
def token_for(django_user_model):
    def make(username):
        user = django_user_model.objects.create_user(username)
        return make_token(Organiser.objects.create(user=user, approved=True), "Club laptop")

    return make
