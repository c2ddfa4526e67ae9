"""What any release has stored must open in this one, and compute to the same digests."""

import gzip
import re
from pathlib import Path

import pytest

from tests.releases.make_fixtures import make_fixtures

FOLDER = Path(__file__).parent
KEPT = sorted([*FOLDER.glob("*.backup"), *FOLDER.glob("*.sqlite3.gz")])


def check_that_it_opens(install, file):
    if file.suffix == ".backup":
        site = install("tables")
        site.run("restore", file)
    else:
        site = install("nothing", "sqlite")
        site.sqlite_file.write_bytes(gzip.decompress(file.read_bytes()))
        site.run("migrate")
    assert re.fullmatch(
        r"([1-9]\d*) of \1 editions agree with their digests.\n", site.run("verify")
    )
    assert site.count("auth_user WHERE password NOT LIKE '!%'") == 0
    visitor = site.visit()
    assert [visitor.get(path).status for path in ("/lists/national/", "/players/1/")] == [200, 200]


@pytest.mark.parametrize("file", KEPT, ids=lambda file: file.name)
def test_what_a_release_stored_still_opens(install, file):
    check_that_it_opens(install, file)


def test_the_script_makes_fixtures_that_open(install, tmp_path):
    for file in make_fixtures(tmp_path):
        check_that_it_opens(install, file)
