from datetime import date, timedelta

import pytest
from django.contrib.sessions.models import Session
from django.db import connection

from federation.chores import do_chores
from federation.housekeeping.statistics import refresh_statistics
from ratings.base.changes import changes_of, record_change
from ratings.base.jobs import run_waiting_jobs, start_job
from ratings.base.models import Job, Upload
from ratings.desk.jobs.corrections import check_for_corrections
from ratings.desk.jobs.imports import preview_import, store_import
from ratings.desk.jobs.lab import run_replay
from ratings.desk.jobs.lists import adjust_from_file
from ratings.lab.models import Study
from ratings.lists.models import Edition
from ratings.lists.publish.drafts import compute_draft
from ratings.players.models import Club
from ratings.reports.details import set_details
from ratings.reports.returning import return_report
from ratings.reports.withdrawing import withdraw_report
from ratings.tournaments.models import Report
from ratings.web.models import FormUse
from ratings.web.rate_limit import count_use
from ratings.words import Message
from tests.clients import signed_in
from tests.reports.sending import accepted, draft, sent

pytestmark = pytest.mark.usefixtures("clock", "db")
CHOICES = {"day": "", "opens": "", "lapse_absent": False, "reason": ""}


def after(clock, days):
    clock.shift(timedelta(days=days))
    assert do_chores() == []


def finished(task, **arguments):
    job = start_job(task, Message("Working"), None, **arguments)
    run_waiting_jobs()
    job.refresh_from_db()
    return job


def files():
    return sorted(Upload.objects.values_list("name", flat=True))


def game(day):
    return f"2024-05-0{day},1,1,2,1-0"


def test_drafts_go_with_their_files_and_whatever_was_sent_stays(clock, members, owner, superuser):
    forgotten = draft(game(1), file="forgotten.csv", sender=owner.user)
    withdraw_report(draft(game(2), file="discarded.csv"), None)
    changed = draft(game(3), file="changed.csv")
    accepted(game(4), file="accepted.csv", name="Four")
    sent(game(5), file="waiting.csv", name="Five")
    return_report(sent(game(6), file="returned.csv", name="Six"), "Look again", None)
    withdraw_report(sent(game(7), file="withdrawn.csv", name="Seven"), None)
    page = f"/reports/{forgotten.pk}/"
    assert "this draft is deleted after 13 August 2024" in owner.get(page).text
    after(clock, 90)
    assert Report.objects.count() == len(files()) == 7
    set_details(changed, name="Second thoughts")
    after(clock, 1)
    stay = ["accepted.csv", "changed.csv", "returned.csv", "waiting.csv", "withdrawn.csv"]
    assert files() == sorted(Report.objects.values_list("upload__name", flat=True)) == stay
    lines = list(map(str, changes_of(forgotten)))
    assert lines == ["Deleted, because it was never sent.", "Uploaded."]
    assert signed_in(owner.user).get(page).status_code == 404
    assert "never sent" in signed_in(superuser.user).get("/admin/base/change/").text


def test_a_file_stays_only_if_it_became_a_record(clock, members):
    def file(name, content):
        return Upload.store(name, content).pk

    imported = file("imported.csv", b"id,name\n99,New")
    preview = finished(preview_import, upload=imported, **CHOICES)
    storing = finished(
        store_import, upload=imported, fingerprint=preview.result["fingerprint"], **CHOICES
    )
    finished(preview_import, upload=file("previewed.csv", b"id,name\n98,Other"), **CHOICES)
    finished(preview_import, upload=file("refused.csv", b""), **CHOICES)
    adjust = {"slug": "national", "day": "2024-04-01"}
    rows = b"id,rating,reason\n1,%d,Decision"
    adjusting = finished(adjust_from_file, upload=file("adjusted.csv", rows % 1650), **adjust)
    finished(adjust_from_file, upload=file("no one.csv", b"id,rating,reason\n77,1650,x"), **adjust)
    file("clubs.csv", b"number,name\n7,Rooks")
    record_change(None, Club(), Message("Imported {file}", {"file": "clubs.csv"}))
    waiting = start_job(preview_import, Message("Waiting"), None, upload=file("queued.csv", b""))
    after(clock, 29)
    assert (len(files()), Job.objects.count()) == (7, 7)
    after(clock, 2)
    assert files() == ["adjusted.csv", "clubs.csv", "imported.csv", "queued.csv"]
    assert set(Job.objects.all()) == {storing, adjusting, waiting}


def test_the_last_check_and_a_study_keep_their_jobs(clock, cast, superuser):
    first, last = finished(check_for_corrections), finished(check_for_corrections)
    study = finished(run_replay, slug="national", start="", rules="fide", options={}, beside=[])
    after(clock, 31)
    assert set(Job.objects.all()) == {last, study}
    desk = signed_in(superuser.user)
    pages = ["", "lists/edition/corrections/", f"lab/study/{Study.objects.get().pk}/change/"]
    assert [desk.get(f"/admin/{page}").status_code for page in pages] == [200] * 3
    assert desk.get(f"/admin/base/job/{first.pk}/change/").status_code == 404


@pytest.mark.parametrize(
    ("outdated", "held", "days", "stays"),
    [
        (True, False, 31, False),
        (True, False, 29, True),
        (True, True, 31, True),
        (False, False, 31, True),
    ],
)
def test_an_old_draft_edition_goes_if_it_is_outdated(clock, cast, outdated, held, days, stays):
    edition = compute_draft(cast.national)
    if outdated:
        record_change(None, cast.pending, Message("Corrected."))
    if held:
        held_date = cast.national.dates.filter(date=date(2024, 7, 1))
        held_date.update(held_because=[Message("It is empty.").to_json()])
    after(clock, days)
    assert Edition.objects.filter(pk=edition.pk).exists() == stays
    assert Edition.objects.published().count() == 2


def test_expired_sessions_go(clock, owner):
    clock.shift(timedelta(days=10))
    fresh = signed_in(owner.user)
    after(clock, 5)
    assert [session.pk for session in Session.objects.all()] == [fresh.session.session_key]


def test_the_hash_of_an_address_goes_after_its_hour_though_no_other_form_is_sent(clock):
    count_use("dispute", "192.0.2.1", 5)
    after(clock, 59 / (24 * 60))
    assert FormUse.objects.count() == 1
    after(clock, 2 / (24 * 60))
    assert FormUse.objects.count() == 0


def test_sqlite_analyses_a_table_each_time_it_has_doubled():
    def rows_known(added):
        codes = range(Club.objects.count(), Club.objects.count() + added)
        Club.objects.bulk_create(Club(code=str(code), name=str(code)) for code in codes)
        refresh_statistics()
        if connection.vendor != "sqlite":
            return None
        with connection.cursor() as cursor:
            cursor.execute("SELECT stat FROM sqlite_stat1 WHERE tbl = 'players_club'")
            return {int(stat.split()[0]) for (stat,) in cursor.fetchall()}

    expected = [set(), {30}, {30}, {60}] if connection.vendor == "sqlite" else [None] * 4
    assert [rows_known(added) for added in (3, 27, 29, 1)] == expected
