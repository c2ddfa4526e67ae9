from datetime import timedelta

import pytest
import time_machine
from django.core.files.uploadedfile import SimpleUploadedFile
from django.utils import timezone

from ratings.base.jobs import run_waiting_jobs
from ratings.base.models import Change, Upload
from ratings.desk.kit.pages import url_of
from ratings.history.removing import remove_past_date
from ratings.lists.models import PastList
from ratings.lists.settings.setup import set_list
from ratings.members.erasing.person import erase_person
from ratings.players.models import Player
from ratings.tournaments.models import Game
from tests.desk.steps import path_of, press
from tests.history.old_files import (
    OSCAR,
    SPRING,
    WINTER,
    figures,
    move_in,
    old_games,
    old_list,
    results,
    zipped,
)
from tests.pages import text_of

LIST = old_list(WINTER, {OSCAR: 1700, (1, "<b>Zeeman</b>, Rik"): 2200})
GAMES = old_games(WINTER, "2022-12-01,77,2,1-0")
pytestmark = pytest.mark.usefixtures("members")


def preview(officer, national, *files):
    file = SimpleUploadedFile(*zipped("old.zip", *files))
    return press(officer, "/admin/lists/pastlist/import/", rating_list=national.pk, file=file)


def test_an_officer_previews_imports_and_removes_a_date(officer, national):
    page = preview(officer, national, LIST, GAMES)
    summary = "Past lists: 1. Games added: 1. Former members added: 2."
    assert summary in text_of(page)
    assert "The id 1 belonged to &lt;b&gt;Zeeman" in page.text
    assert not PastList.objects.exists()

    assert summary in text_of(press(officer, path_of(page)))
    press(officer, path_of(page))
    assert (results(), Upload.objects.count()) == ([("77", "2", 2)], 0)
    assert "This preview has been confirmed." in text_of(officer.get(path_of(page)))
    again = preview(officer, national, LIST, GAMES)
    assert "in the history already" in text_of(again)
    assert 'class="button default"' not in again.text

    stored = PastList.objects.get()
    assert GAMES[0] in text_of(officer.get(url_of(stored)))
    assert "Entries: 2. Games: 1." in text_of(press(officer, url_of(stored, "remove")))
    assert "no longer exists" in text_of(press(officer, url_of(stored, "remove")))
    assert (results(), Change.objects.filter(by=officer.user.username).count()) == ([], 2)


def test_only_what_the_preview_showed_is_stored(officer, national):
    page = preview(officer, national, LIST)
    move_in(national, old_list(WINTER, {OSCAR: 1650}))
    assert "changed since the preview" in text_of(press(officer, path_of(page)))
    assert figures(WINTER, "rating") == [("77", 1650)]


def test_a_wrong_file_is_named(officer, national):
    page = preview(officer, national, LIST, old_games(SPRING, "2023-02-01,1,1,1-0"))
    assert "old.zip/games-2023-04-01.csv: Line 2: " in text_of(page)
    assert not Upload.objects.exists()


def test_a_preview_names_nobody_erased_and_its_file_goes_after_a_day(officer, national, members):
    erase_person(members[0], "Asked for it")
    page = preview(officer, national, ("Lotte Aerden 202304.csv", GAMES[1]))
    assert "Games added: 1." in text_of(page)
    assert "Aerden" not in page.text
    with time_machine.travel(timezone.now() + timedelta(hours=23)):
        run_waiting_jobs()
    assert Upload.objects.count() == 1
    with time_machine.travel(timezone.now() + timedelta(hours=25)):
        run_waiting_jobs()
    assert "no longer kept" in text_of(press(officer, path_of(page)))
    assert results() == []


def test_a_past_game_says_who_rated_it(officer, national):
    set_list("other", rules="kbsb", category="standard")
    move_in(national, GAMES)
    text = text_of(officer.get(url_of(Game.objects.get())))
    assert "1 January 2023, by the earlier system" in text
    assert "not rated yet" not in text


def test_a_former_member_can_rejoin(officer, national):
    move_in(national, LIST)
    oscar = Player.objects.get(member_id="77")
    assert officer.get(url_of(oscar)).status_code == 200
    file = SimpleUploadedFile("members.csv", b"id,name\n77,Oscar Oudaert")
    press(officer, path_of(press(officer, "/admin/players/player/import/", file=file)))
    remove_past_date(national, WINTER, None)
    assert oscar.memberships.get().end is None


def test_an_officer_names_the_columns_that_are_in_doubt(officer, national):
    file = SimpleUploadedFile(LIST[0], b"id,name,Elo,Elo KBSB\n77,Oscar,1730,1735")
    form = {"rating_list": national.pk, "file": file, "columns": "rating=Elo KBSB"}
    press(officer, path_of(press(officer, "/admin/lists/pastlist/import/", **form)))
    assert figures(WINTER, "rating") == [("77", 1735)]
