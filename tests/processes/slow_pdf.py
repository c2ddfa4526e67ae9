"""Settings under which a PDF takes until `pdf-held` is gone. Builds and readers leave a file."""

import time
from uuid import uuid4

from ratings.formats.exports import pdf
from ratings.published.downloads import turns
from tests.processes.pausing import *  # noqa: F403
from tests.processes.pausing import HOME

_write, _shared = pdf.write_list_pdf, turns.shared


def _write_slowly(*arguments):
    (HOME / f"build-{uuid4()}").touch()
    while (HOME / "pdf-held").exists():
        time.sleep(0.02)
    _write(*arguments)


def _counted(key, work):
    (HOME / f"reader-{uuid4()}").touch()
    return _shared(key, work)


pdf.write_list_pdf, turns.shared = _write_slowly, _counted
