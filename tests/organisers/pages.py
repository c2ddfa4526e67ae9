"""Reading pages and mail as a user would."""

import html
import re

from django.core.files.uploadedfile import SimpleUploadedFile
from django.utils.html import strip_tags


def text_of(response):
    """Unlike `tests.pages.text_of`, this puts no space where an inline tag was."""
    spaced = re.sub(r"<br>|<dd>", " ", response.content.decode())
    return " ".join(html.unescape(strip_tags(spaced)).split())


def path_in(text):
    return re.search(r"https?://[^/\s]+(/account/password/[\w/-]+)", text).group(1)


def is_signed_in(client):
    return "_auth_user_id" in client.session


def games(*rows, name="Winter open", day="2024-02-10"):
    """A games table. A row is “round;white;black;result”."""
    lines = [f"{name};{day};{row}" for row in rows]
    return "\n".join(["tournament;date;round;white;black;result", *lines]).encode()


CLEAN = games("1;Aerts, Ann;Boon, Bob;1-0", "1;Claes, Cas;Dewit, Dirk;1/2-1/2")
DOUBTFUL = games("1;Aerts, Ann;Peeters, Jan;1-0")


def upload(client, content, name="results.csv", path="/upload/", **fields):
    """The page that uploading leads to."""
    return client.post(path, {"file": SimpleUploadedFile(name, content), **fields}, follow=True)


def fields_of(page):
    """What the page's form sends with every warning ticked."""
    return {n: re.findall(f'name="{n}" value="(\\w+)"', page.text) for n in ("tick", "seen")}


def send(client, report):
    """Tick every warning, and send."""
    page = client.post(at(report, "send/"), fields_of(client.get(at(report))), follow=True)
    report.refresh_from_db()
    return page


def draft(client, content=CLEAN, **options):
    return upload(client, content, **options).context["report"]


def sent(client, content=CLEAN, **options):
    report = draft(client, content, **options)
    send(client, report)
    assert report.received_at
    return report


def at(report, page=""):
    return f"/reports/{report.pk}/{page}"


def at_the_desk(officer, report):
    return officer.get(f"/admin/tournaments/report/{report.pk}/change/")


def accept(officer, report, shown=None):
    """Open the report at the desk, unless its form was `shown` before, and press Accept."""
    shown = shown or fields_of(at_the_desk(officer, report))
    return officer.post(f"/admin/tournaments/report/{report.pk}/accept/", shown, follow=True)


def send_back(officer, report, remark):
    path = f"/admin/tournaments/report/{report.pk}/return/"
    return officer.post(path, fields_of(officer.get(path)) | {"remark": remark}, follow=True)


def withdraw(client, report):
    path = at(report, "withdraw/")
    return client.post(path, fields_of(client.get(path)), follow=True)
