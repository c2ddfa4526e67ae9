from django.core.files.uploadedfile import SimpleUploadedFile

from ratings.base.models import Job
from ratings.desk.groups import SECRETARY
from ratings.lists.dates import latest_edition
from ratings.players.models import Player
from tests.builders import OPENING, entry, member, open_with
from tests.desk.staff import finish_job, staff_client

IMPORT = "/admin/players/player/import/"


def send(client, text, **fields):
    return client.post(IMPORT, {"file": SimpleUploadedFile("members.csv", text.encode()), **fields})


def preview(client, text, **fields):
    return finish_job(client, send(client, text, **fields))


def confirm(client, page):
    return finish_job(client, client.post(page.request["PATH_INFO"]))


def test_the_preview_comes_before_anything_is_stored(officer, national):
    ann, bea = member("Cool, Ann", birth_year=1990), member("Dam, Bea")
    open_with(national, {ann: 1700, bea: 1600})
    text = "id,name,birth_year\n1,Ann Cool,1999\n3,<b>Cas</b> Eik,"

    page = preview(officer, text, lapse_absent="on", day="2024-03-01")

    assert "The birth year changes from 1990 to 1999" in page.text
    assert "&lt;b&gt;Cas" in page.text and "Dam, Bea (2)" in page.text
    assert Player.objects.count() == 2
    assert "1 added, 1 changed, 0 transferred, 1 lapsed" in confirm(officer, page).text
    assert str(bea.memberships.get().end) == "2024-02-29"
    confirm(officer, page)
    assert Job.objects.count() == 2


def test_it_opens_a_list(officer, national):
    text = "id,name,rating,games\n1,Ann Cool,1777,50"
    assert "Give the date" in send(officer, text, opens=national.pk).text
    page = preview(officer, text, opens=national.pk, day="2024-01-01")
    assert latest_edition(national) is None
    confirm(officer, page)
    assert entry(national, OPENING, Player.objects.get()).rating == 1777
    assert "already began" in preview(officer, text, opens=national.pk, day="2024-04-01").text


def test_a_secretary_opens_no_list(officer, national):
    secretary = staff_client(SECRETARY)
    fields = {"opens": national.pk, "day": "2024-01-01"}
    officers = preview(officer, "id,name,rating\n1,Ann Cool,1777", **fields)
    assert secretary.post(officers.request["PATH_INFO"]).status_code == 403
    confirm(secretary, preview(secretary, "id,name,rating\n1,Ann Cool,1777", **fields))
    assert Player.objects.exists() and latest_edition(national) is None


def test_only_what_was_previewed_is_stored(officer):
    page = preview(officer, "id,name\n1,Ann Cool", lapse_absent="on")
    member("Dam, Bea", "2")
    assert "changed since the preview" in confirm(officer, page).text
    assert Player.objects.count() == 1


def test_a_bad_file_names_its_line(officer):
    assert "Line 3" in preview(officer, "id,name\n1,Ann Cool\n1,Bea Dam").text
