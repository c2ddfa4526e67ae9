import pytest

from ratings.accounts.groups import OFFICER
from tests.desk.staff import staff_client


@pytest.fixture
def officer(db):
    return staff_client(OFFICER)
