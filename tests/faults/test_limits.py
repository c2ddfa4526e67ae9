"""Files past each stated limit, sent to a site that may use 512 MB of memory."""

import re
import shutil

import pytest

from benchmarks.limits import PAST_A_LIMIT
from ratings.formats.limits import MEGABYTE
from tests.processes.installation import MANAGE
from tests.processes.records import ORGANISER, PASSWORD
from tests.processes.visitor import Visitor


def test_each_limit_is_a_refusal_within_512_megabytes(install):
    if not shutil.which("prlimit"):
        pytest.skip("This system has no prlimit, to cap memory with")
    site = install("records")
    # The cap counts address space, which threads reserve in large pieces that they never use.
    site.environment |= {"MALLOC_ARENA_MAX": "1", "OPENBLAS_NUM_THREADS": "1"}
    capped = ["prlimit", f"--as={512 * MEGABYTE}", f"--stack={MEGABYTE}"]
    server = site.start(*capped, *MANAGE, "serve", "--port", "0")
    address = server.wait_to_say(r"Klassement is at (\S+)/").group(1)
    organiser = Visitor(address).sign_in(ORGANISER, PASSWORD)
    for name, make, cause in PAST_A_LIMIT:
        page = organiser.upload(name, make())
        assert re.search(f'role="alert">[^<]*{cause}', page.text), f"{name}: {page}"
    assert [site.count("base_upload"), site.count("tournaments_report")] == [0, 0]
    assert "Traceback" not in site.logs()
