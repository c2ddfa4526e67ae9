import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from ratings.lists.models import Adjustment
from ratings.players.models import Player
from tests.columns_page import address_of, choices_on, is_asked, show
from tests.desk.steps import path_of, press
from tests.pages import text_of
from tests.paths import FILES

pytestmark = pytest.mark.slow
IMPORT = "/admin/players/player/import/"


def upload(client, content, address=IMPORT, **fields):
    return press(client, address, file=SimpleUploadedFile("table.csv", content), **fields)


def go_on(client, page, **changes):
    return press(client, address_of(page), **choices_on(page, go="", **changes))


def test_members_are_stored_as_their_preview_read_them(officer, national):
    content = (FILES / "ladder-players-no-header.csv").read_bytes()
    roles = {"header": "0", "role_1": "id", "role_2": "name", "role_3": "rating", "role_4": ""}
    preview = go_on(officer, upload(officer, content), **roles)
    again = upload(officer, content)
    assert "as you named them for an earlier file" in text_of(again)
    columns = officer.get(path_of(again) + "columns/")
    assert not is_asked(go_on(officer, columns, role_1="name", role_2="id"))
    press(officer, path_of(preview))
    assert Player.objects.get(member_id="tove").name == "Tove Arlen"


def test_a_column_in_doubt_must_be_chosen(officer, national):
    page = upload(officer, b"id,name,rating,elo\n1,Tove Arlen,1500,1610\n")
    assert "Choose what the marked columns hold" in text_of(go_on(officer, page))
    assert not is_asked(go_on(officer, page, role_3="rating", role_4=""))


def test_members_in_another_encoding(officer, national):
    preview = upload(officer, "id;name\n1;Dvořák, Jiří\n".encode("iso-8859-2"))
    assert "spelt rightly" in text_of(preview)
    again = press(officer, path_of(preview) + "columns/", recode="", encoding="iso-8859-2")
    press(officer, path_of(again))
    assert Player.objects.get().name == "Dvořák, Jiří"


def test_adjustments_are_made_only_as_they_were_shown(officer, members):
    content = b"Wie,Nieuw,Waarom\n1,1810,Decision\n"
    page = upload(officer, content, "/admin/lists/adjustment/file/", period="national/2024-10-01")
    roles = {"header": "1", "role_1": "id", "role_2": "rating", "role_3": "reason"}
    page = show(officer, page, **roles)
    assert is_asked(go_on(officer, page, role_2="games"))
    assert not Adjustment.objects.exists()
    go_on(officer, page)
    assert Adjustment.objects.get().rating == 1810
