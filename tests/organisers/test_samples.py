import pytest

from ratings.base.jobs import run_waiting_jobs
from ratings.formats.parsing.table_layout import ColumnsNeeded
from ratings.formats.results.reading import read_results
from ratings.tournaments.models import Report
from ratings.words import Refusal
from tests.organisers.pages import at, text_of, upload
from tests.shared import shared_path

pytestmark = pytest.mark.slow


def upload_and_wait(client, path):
    page = upload(client, path.read_bytes(), path.name)
    if "Refresh" in page:
        run_waiting_jobs()
        page = client.get(page.request["PATH_INFO"], follow=True)
    return page


def test_every_sample_reaches_its_preview_or_the_reader_s_message(owner, national):
    paths = sorted(path for path in shared_path("samples").rglob("*") if path.is_file())
    assert len(paths) > 40
    for path in paths:
        page = upload_and_wait(owner, path)
        assert page.status_code == 200, path
        reports = Report.objects.filter(upload__name=path.name)
        try:
            events = read_results(path.read_bytes(), path.name)
        except ColumnsNeeded:
            assert text_of(page).startswith("Name the columns"), path
            events = []
        except Refusal as refusal:
            assert " ".join(str(refusal).split()) in text_of(page), path
            events = []
        assert len(reports) == len(events), path
        for report in reports:
            for step in ("details/", "players/?show=guests", "findings/"):
                assert owner.get(at(report, step)).status_code == 200, (path, step)
            assert "The results, as they were read" in text_of(owner.get(at(report))), path
