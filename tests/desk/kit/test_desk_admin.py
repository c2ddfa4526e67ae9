import pytest
from django.contrib import admin
from django.contrib.auth.models import Group, Permission, User
from django.core.files.uploadedfile import SimpleUploadedFile

from ratings.accounts.groups import AUDITOR, OFFICER, SECRETARY
from ratings.base.jobs import start_job
from ratings.base.models import Change, Federation, Upload
from ratings.desk.jobs.members import find_duplicates
from ratings.desk.kit.desk_admin import DeskAdmin
from ratings.desk.kit.pages import url_of
from ratings.players.models import Club
from ratings.web import paging
from ratings.words import say
from tests.clients import signed_in, staff_user

PNG = b"\x89PNG\r\n\x1a\n picture"


@pytest.mark.parametrize(
    ("group", "may", "may_not"),
    [
        (OFFICER, ["lists.add_edition", "players.erase_person"], ["auth.change_user"]),
        (SECRETARY, ["players.merge_players", "lists.view_edition"], ["lists.add_adjustment"]),
        (AUDITOR, ["base.view_change", "auth.view_user"], ["players.change_player"]),
    ],
)
def test_ready_made_groups(db, group, may, may_not):
    user = staff_user(group)
    assert user.has_perms(may) and not any(map(user.has_perm, may_not))


def test_only_a_superuser_gives_rights(db):
    user = staff_user(OFFICER)
    user.user_permissions.set(Permission.objects.filter(content_type__app_label="auth"))
    client, group = signed_in(user), Group.objects.create(name="Own")
    for url in (
        url_of(user),
        f"/admin/auth/user/{user.pk}/password/",
        "/admin/auth/user/add/",
        url_of(group),
    ):
        assert client.post(url).status_code == 403


def test_rights_are_logged_and_passwords_are_not(admin_client):
    secret = "correct horse battery"
    passwords = {"password1": secret, "password2": secret, "usable_password": "true"}
    admin_client.post("/admin/auth/user/add/", {"username": "eva", **passwords})
    eva, group = User.objects.get(username="eva"), Group.objects.create(name="Own")
    admin_client.post(f"/admin/auth/user/{eva.pk}/password/", passwords)
    admin_client.post(url_of(eva), {"username": "eva", "is_active": "on", "groups": [group.pk]})
    logged = [change.details["values"] for change in Change.objects.all()]
    assert len(logged) == 3 and logged[0] == {"groups": ["", "Own"]}
    assert secret not in str(logged) and "md5" not in str(logged)


def test_adding_and_deleting_are_logged(officer):
    officer.post("/admin/players/club/add/", {"code": "7", "name": "De Pion"})
    officer.post(url_of(Club.objects.get(), "delete"), {"post": "yes"})
    assert [
        (each.by, str(each), each.details["values"]["name"]) for each in Change.objects.all()
    ] == [
        ("officer", "Deleted: club.", ["De Pion", None]),
        ("officer", "Added: club.", [None, "De Pion"]),
    ]
    assert officer.post(url_of(Change.objects.first(), "delete")).status_code == 403


def test_every_table_of_ours_is_logged():
    ours = [
        each
        for model, each in admin.site._registry.items()
        if model.__module__.startswith("ratings.")
    ]
    assert ours and all(isinstance(each, DeskAdmin) for each in ours)


def test_a_long_table_is_not_counted(officer, monkeypatch):
    monkeypatch.setattr(paging, "PAGES_AHEAD", 2)
    Club.objects.bulk_create(Club(code=str(number)) for number in range(160))
    assert "More than 100 in all" in officer.get("/admin/players/club/").text
    assert "160 in all" in officer.get("/admin/players/club/?p=4").text


def test_the_federation_takes_a_picture_and_nothing_else(officer):
    url = officer.get("/admin/base/federation/").url
    drawing = SimpleUploadedFile("logo.png", b"<svg/>")
    assert "Choose a PNG" in officer.post(url, {"name": "KBSB", "new_logo": drawing}).text
    officer.post(url, {"name": "KBSB", "new_logo": SimpleUploadedFile("logo.png", PNG)})
    officer.post(url, {"name": "FRBE", "country": "bel"})
    stored = Federation.objects.get()
    assert (stored.name, stored.country, bytes(stored.logo), stored.logo_type) == (
        "FRBE",
        "BEL",
        PNG,
        "image/png",
    )


def test_an_upload_is_an_attachment_for_staff(officer, client):
    upload = Upload.store('a"\n.html', b"<b>x</b>")
    url = url_of(upload, "download")
    response = officer.get(url)
    assert response.getvalue() == b"<b>x</b>"
    assert response["Content-Disposition"].startswith("attachment")
    assert client.get(url).status_code == 302
    Upload.objects.update(erased=True)
    assert "This file was deleted" in officer.get(url, follow=True).text


def test_a_job_page_refreshes_for_whoever_started_it(db):
    starter, other = (User.objects.create_user(name, is_staff=True) for name in "ab")
    url = url_of(start_job(find_duplicates, say("Looking for duplicates"), starter))
    assert signed_in(starter).get(url)["Refresh"] == "2"
    assert signed_in(other).get(url).status_code == 403
