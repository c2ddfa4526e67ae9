import pytest

from ratings.base.models import Upload


@pytest.mark.parametrize("times", [1, 5_000])
def test_an_upload_of_any_size_is_stored_whole(db, times):
    content = bytes(range(256)) * times
    stored = Upload.store("games.csv", content)
    assert stored.read() == Upload.objects.get().read() == content
