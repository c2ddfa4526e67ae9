import io
import zipfile
from dataclasses import replace

import pytest
from django.test import Client

from ratings.base.jobs import run_waiting_jobs
from ratings.base.models import Job, Upload
from ratings.organisers import uploads
from ratings.tournaments.models import Category, Organiser, Report
from tests.organisers.pages import CLEAN, at, draft, games, text_of, upload

pytestmark = pytest.mark.usefixtures("players")
UNDATED = b"white,black,result\n11,12,1-0\n"


def test_a_complete_file_goes_straight_to_its_preview(owner):
    page = upload(owner, CLEAN)
    assert page.redirect_chain == [(at(Report.objects.get()), 302)]
    assert "Nothing wrong was found" in text_of(page)


def test_who_may_upload(owner, officer, visitor):
    assert upload(visitor, CLEAN).redirect_chain == [("/sign-in/?next=/upload/", 302)]
    Organiser.objects.update(approved=False)
    assert upload(owner, CLEAN).status_code == 403
    assert not Upload.objects.exists()
    assert draft(officer).sender == officer.user


def test_an_upload_needs_the_form_s_own_token(owner):
    strict = Client(enforce_csrf_checks=True)
    strict.force_login(owner.user)
    assert upload(strict, CLEAN).status_code == 403


def test_only_what_the_file_lacks_is_asked(owner):
    page = upload(owner, UNDATED, "Spring cup.csv")
    assert page.context["asked"] == ["name", "start", "end"]
    assert page.context["form"]["name"].value() == "Spring cup"
    report = Report.objects.get()
    given = {"name": "Cup", "start": "2024-02-11", "end": "2024-02-10", "category": "standard"}
    assert "before the first" in text_of(owner.post(at(report, "details/"), given))
    assert owner.post(at(report, "details/"), given | {"end": "2024-02-12"}).url == at(report)
    assert "Cup not sent yet 11 Feb 2024 – 12 Feb 2024" in text_of(owner.get(at(report)))


def test_the_category_is_asked_where_several_would_do(owner):
    Category.objects.create(slug="rapid", name="Rapid")
    assert upload(owner, CLEAN).context["asked"] == ["category"]


def test_several_events_become_several_reports(owner, clubmate):
    page = upload(owner, CLEAN + b"\nBlitz night;2024-02-11;1;11;13;0-1")
    assert [report.name for report in page.context["reports"]] == ["Winter open", "Blitz night"]
    assert clubmate.get(page.request["PATH_INFO"]).status_code == 404


def test_a_large_file_is_read_by_a_job(owner, clubmate, monkeypatch):
    monkeypatch.setattr(uploads, "LARGE_BYTES", 10)
    waiting = upload(owner, CLEAN)
    assert (waiting["Refresh"], Report.objects.count()) == ("1", 0)
    address = waiting.request["PATH_INFO"]
    assert clubmate.get(address).status_code == 404
    run_waiting_jobs()
    assert owner.get(address).url == at(Report.objects.get())


def test_so_is_a_small_file_that_is_much_work(owner):
    rows = (f"Open {number};2024-02-10;11;12;1-0" for number in range(51))
    waiting = upload(owner, "\n".join(["tournament;date;white;black;result", *rows]).encode())
    assert (waiting["Refresh"], Report.objects.count()) == ("1", 0)
    run_waiting_jobs()
    assert (Upload.objects.count(), Report.objects.count()) == (1, 51)


def test_a_job_tells_why_it_refused_and_keeps_no_file(owner, monkeypatch, settings):
    monkeypatch.setattr(uploads, "LARGE_BYTES", 10)
    settings.UPLOAD_LIMITS = replace(settings.UPLOAD_LIMITS, players=3)
    address = upload(owner, CLEAN).request["PATH_INFO"]
    run_waiting_jobs()
    assert "3 players" in text_of(owner.get(address))
    assert not Upload.objects.exists()


def test_a_body_past_the_limit_is_not_even_read(owner, settings):
    settings.UPLOAD_LIMITS = replace(settings.UPLOAD_LIMITS, file_bytes=1024 * 1024)
    page = upload(owner, b"x" * 2_000_000)
    assert page.status_code == 413
    assert "larger than the limit of 1 MB" in text_of(page)
    assert not page.wsgi_request._read_started


def test_a_zip_bomb_is_never_stored(owner, settings, monkeypatch):
    settings.UPLOAD_LIMITS = replace(settings.UPLOAD_LIMITS, unpacked_bytes=1024 * 1024)
    monkeypatch.delattr(Upload, "store")
    bomb = io.BytesIO()
    with zipfile.ZipFile(bomb, "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("xl/worksheets/sheet1.xml", b" " * 5_000_000)
    assert "Unpacked, this file is larger" in text_of(upload(owner, bomb.getvalue(), "a.xlsx"))
    assert not Job.objects.exists()


@pytest.mark.parametrize("content", [b"", b"\x00\x01\x02" * 99, b"PK\x03\x04cut"])
def test_what_is_no_result_file_gets_a_message_and_is_not_kept(owner, content):
    page = upload(owner, content)
    assert page.context["form"].errors
    assert 'role="alert"' in page.content.decode()
    assert not Upload.objects.exists()


def test_names_stay_text(owner):
    page = upload(owner, games("1;<b>x</b>;Boon, Bob;1-0", name="<i>y</i>"), "<u>z.csv")
    pages = [page, owner.get(at(Report.objects.get(), "players/?show=guests"))]
    for html in (each.content.decode() for each in pages):
        assert "&lt;b&gt;x" in html
        assert not any(tag in html for tag in ("<b>x", "<i>y", "<u>z"))


@pytest.mark.parametrize("name", ["games.csv", "games.xlsx", "placings.csv", "placings.xlsx"])
def test_templates_download(visitor, name):
    response = visitor.get(f"/upload/templates/{name}")
    assert response["Content-Disposition"] == f'attachment; filename="{name}"'
    assert response.content.startswith((b"PK", b"\xef\xbb\xbfdate,"))


def test_a_corrected_file_takes_the_place_of_one_s_own_draft_only(owner, clubmate):
    path = f"/upload/?tournament=&instead={draft(owner).pk}"
    upload(clubmate, CLEAN, path=path)
    assert Report.objects.filter(state="draft").count() == 2
    second = draft(owner, path=path)
    assert list(owner.get("/reports/").context["page"]) == [second]
