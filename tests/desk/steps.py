"""What an officer does at the desk, with each job run as soon as its page shows."""

import re
from datetime import date

from ratings.base.jobs import run_waiting_jobs
from ratings.base.models import Job
from ratings.desk.kit.pages import url_of
from tests.pages import text_of

MAY = date(2024, 5, 11)
CORRECTIONS = "/admin/lists/edition/corrections/"


def press(client, url, **fields):
    page = client.post(url, fields, follow=True)
    while Job.objects.filter(state="waiting").exists():
        run_waiting_jobs()
        page = client.get(path_of(page), follow=True)
    assert page.status_code == 200
    assert not Job.objects.filter(state="failed").exists()
    return page


def finish_job(client, response):
    """The page at which someone ends up who waits for the job that `response` leads to."""
    assert response.status_code == 302, response.text
    run_waiting_jobs()
    return client.get(response.url, follow=True)


def path_of(page):
    return page.request["PATH_INFO"]


def front(client):
    return text_of(client.get("/admin/"))


def hidden(page, *names):
    return {name: re.search(f'name="{name}" value="([^"]*)"', page.text)[1] for name in names}


def filled_in(page):
    """What a browser would send of the page's form, as it stands."""
    values = {field.name: field.value() for field in page.context["form"]}
    return {name: value for name, value in values.items() if value not in (None, False)}


def publish_corrections(client, page, reason="The arbiter's sheet says so."):
    return press(client, f"{CORRECTIONS}publish/", reason=reason, **hidden(page, "check"))


def compute(client, rating_list):
    return press(client, url_of(rating_list, "compute"))


def approve(client, rating_list, draft_page):
    return press(client, url_of(rating_list, "approve"), **hidden(draft_page, "day", "digest"))
