import os
import re
import subprocess

import pytest
import time_machine
from django.core.files.uploadedfile import SimpleUploadedFile
from django.utils.translation import gettext

from ratings.base.models import Upload
from ratings.reports.previewing import preview
from ratings.tournaments.models import Report
from tests.builders import member, open_with
from tests.paths import ROOT

HEADER = "date,white,black,result\n"


@pytest.fixture
def call(client, cast, token_for):
    olga = token_for("olga")

    def post(address="", text=None, token=olga, **fields):
        if text is not None:
            fields["file"] = SimpleUploadedFile("Evening.csv", text.encode())
        headers = {"Authorization": f"Bearer {token}"}
        return client.post(f"/api/v1/reports/{address}", fields, headers=headers)

    return post


def test_a_report_gets_the_pages_findings_and_needs_its_warnings_ticked(call):
    (draft,) = call(text=f"{HEADER}2023-12-01,1,2,1-0\n", name="Old evening").json()
    report = Report.objects.get()
    assert (draft["state"], draft["name"], draft["games"]) == ("draft", "Old evening", 1)
    assert [each["text"] for each in draft["findings"]] == [
        finding.cause.text(gettext) for finding in preview(report).findings
    ]
    assert "National does not rate: 1" in call(f"{report.pk}/send/").json()["detail"]
    assert call(f"{report.pk}/send/?tick_warnings=true").json()["state"] == "waiting"


def test_an_error_names_its_line_and_blocks(call):
    (draft,) = call(text=f"{HEADER}2024-05-01,1,2,1-0\n2024-05-01,3,3,1-0\n").json()
    assert [each["line"] for each in draft["findings"] if each["grade"] == "error"] == [3]
    assert call(f"{draft['id']}/send/?tick_warnings=true").status_code == 400


@pytest.mark.parametrize(
    ("text", "fields"),
    [
        ("Dear officer", {}),
        (f"{HEADER}2024-05-01,1,2,1-0\n", {"category": "go"}),
        (f"{HEADER}2024-05-01,1,2,1-0\n", {"name": "x" * 300}),
    ],
)
def test_a_refused_upload_stores_nothing(call, text, fields):
    assert call(text=text, **fields).status_code == 400
    assert not Upload.objects.exists()


def test_only_the_right_token_opens_a_report(call, token_for):
    assert call(text=HEADER, token="guess").status_code == 401
    (draft,) = call(text=f"{HEADER}2024-05-01,1,2,1-0\n").json()
    assert call(f"{draft['id']}/send/", token=token_for("other")).status_code == 404


@pytest.mark.processes
def test_the_examples_in_the_docs_run(live_server, national, token_for, tmp_path):
    open_with(national, {member(name, club="1"): 1600 for name in ("Aerts, Ann", "Baert, Bo")})
    page = (ROOT / "docs/api.md").read_text()
    script = "".join(re.findall(r"```sh\n(.*?)```", page, re.S))
    environment = os.environ | {
        "SITE": live_server.url,
        "TOKEN": token_for("olga"),
        "no_proxy": "*",
    }
    with time_machine.travel(float(subprocess.check_output(["date", "+%s"]))):
        output = subprocess.check_output(["bash", "-ec", script], cwd=tmp_path, env=environment)
    assert b'"state": "waiting"' in output
    assert (tmp_path / "latest.pdf").read_bytes().startswith(b"%PDF")
