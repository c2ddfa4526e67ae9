"""The page of a job, for whoever waits for it and for whoever reads it later."""

import re

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from ratings.accounts.groups import AUDITOR, SECRETARY
from ratings.base.jobs import run_waiting_jobs, start_once
from ratings.base.models import Job
from ratings.desk.jobs.lists import store_rules
from ratings.desk.kit.pages import url_of
from ratings.words import say
from tests.builders import OCTOBER
from tests.clients import staff_client
from tests.desk.steps import CORRECTIONS, path_of, press
from tests.pages import text_of

pytestmark = [pytest.mark.usefixtures("clock"), pytest.mark.slow]


def onward(page):
    return re.findall(r'href="([^"]*)">Go to its result', page.text)


def test_a_confirmation_is_still_there_on_the_corrections_page(officer, games):
    job = officer.post(url_of(games[0], "void"), {"reason": "Never played"}).url
    shown = [[str(each) for each in officer.get(job).context["messages"]] for _ in range(2)]
    run_waiting_jobs()
    page = officer.get(job, follow=True)
    assert path_of(page) == CORRECTIONS and len(shown[0]) == 1 and shown[0] == shown[1]
    assert text_of(page).count(shown[0][0]) == 1
    assert shown[0][0] not in text_of(officer.get(CORRECTIONS))


def test_a_jobs_confirmation_outlasts_the_check_that_follows_it(officer, games):
    file = SimpleUploadedFile("a.csv", b"id,rating,reason\n4,1700,Why")
    job = officer.post(
        "/admin/lists/adjustment/file/", {"period": "national/2024-07-01", "file": file}
    )
    run_waiting_jobs()
    Job.objects.filter(pk=Job.objects.first().pk).update(state="waiting", finished_at=None)
    checking = officer.get(job.url, follow=True)
    assert "Waiting for its turn." in text_of(checking)
    run_waiting_jobs()
    assert "Adjustments made: 1." in text_of(officer.get(path_of(checking), follow=True))


@pytest.fixture
def jobs(officer, national, games):
    press(officer, url_of(national, "next_rules"))
    press(officer, url_of(national, "compute"))
    press(officer, "/admin/lists/edition/verify/")
    press(officer, "/admin/players/player/duplicates/")
    for rating in (17, 1700):
        file = SimpleUploadedFile("a.csv", f"id,rating,reason\n4,{rating},Why".encode())
        press(officer, "/admin/lists/adjustment/file/", period="national/2024-10-01", file=file)
    press(officer, "/admin/lab/study/health/", rating_list=national.pk)
    assert Job.objects.filter(state="done").count() == 7
    return Job.objects.all()


@pytest.mark.parametrize(("group", "results"), [(AUDITOR, 7), (SECRETARY, 6)])
def test_other_staff_read_every_job_and_the_results_that_they_may_see(jobs, group, results):
    reader = staff_client(group)
    pages = [reader.get(url_of(job)) for job in jobs]
    assert all("Started by officer." in text_of(page) for page in pages)
    opened = [reader.get(url) for page in pages for url in onward(page)]
    assert [page.status_code for page in opened] == [200] * results
    for button in ("Change the rules</button>", "Yes, make the adjustments"):
        assert not any(button in page.text for page in opened)


def test_an_old_job_does_not_pass_for_news(officer, games):
    file = SimpleUploadedFile("a.csv", b"id,rating,reason\n4,1700,Why")
    press(officer, "/admin/lists/adjustment/file/", period="national/2024-10-01", file=file)
    (link,) = re.findall(r'href="([^"]*)">Reading a.csv', officer.get("/admin/base/job/").text)
    assert "Adjustments made: 1. There already: 0. It ended on 15 August 2024" in text_of(
        officer.get(link)
    )


def test_jobs_take_effect_in_the_order_in_which_they_were_asked_for(national, games):
    asked = {"slug": "national", "day": str(OCTOBER), "options": {}, "line": None, "reason": ""}
    for rules in ("fide", "fide", "harkness", "fide"):
        start_once(store_rules, say("Changing the rules"), None, rules=rules, **asked)
    run_waiting_jobs()
    assert (Job.objects.count(), national.rules_on(OCTOBER).name) == (3, "fide")
