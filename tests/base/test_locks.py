import pytest

from ratings.base.locks import try_lock
from tests.base.elsewhere import elsewhere

pytestmark = pytest.mark.django_db(transaction=True)


def is_free(name):
    def take():
        with try_lock(name) as taken:
            return taken

    return elsewhere(take)


def test_a_lock_shuts_out_others_for_its_name_while_it_is_held():
    with try_lock("one") as taken:
        assert taken
        assert [is_free("one"), is_free("one"), is_free("two")] == [False, False, True]
    assert is_free("one")


def test_a_fault_gives_the_lock_up():
    with pytest.raises(KeyError), try_lock("one"):
        raise KeyError
    assert is_free("one")
