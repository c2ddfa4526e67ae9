"""A file that arrives after an erasure does not keep the name."""

from datetime import date, timedelta
from decimal import Decimal

import pytest
import time_machine
from django.utils import timezone

from ratings.base.models import Mail, Upload
from ratings.formats.members.row import MemberRow
from ratings.formats.parsing.table_layout import ColumnsNeeded
from ratings.lists.models import ErasedName
from ratings.members.erasing.later_files import clear_later_files
from ratings.members.erasing.person import erase_person
from ratings.members.importing.erased_rows import row_from_json, row_to_json
from ratings.players.models import Player
from ratings.reports.accepting import accept_report
from ratings.reports.receiving import receive_upload
from ratings.reports.reviewing import review_report
from ratings.tournaments.models import Game, Report
from ratings.tournaments.old_drafts import clear_old_drafts
from ratings.words import say
from tests.builders import member
from tests.desk.admin.members.forms import preview
from tests.desk.steps import finish_job, path_of
from tests.members.erasing import confirm, preview_of, stored
from tests.reports.sending import accepted, draft, sent, standing, texts

NAME = "Quaghebeur, Odile"
GAME = "2024-02-10,1,Odile Quaghebeur,Bea Dam,1-0"


@pytest.fixture
def erased(national):
    her, _ = member(NAME), member("Dam, Bea")
    accepted(GAME)
    erase_person(her, "Asked")


def a_day_later():
    with time_machine.travel(timezone.now() + timedelta(hours=25)):
        clear_later_files()


@pytest.mark.parametrize(
    "text",
    [
        "id,name,birth_year\n1,O. Quaghebeur,1960\n3,Bert Lemmens,1970",
        "name,birth_year\nOdile Quaghebeur,1960\nBert Lemmens,1970",
    ],
    ids=["by id", "by name"],
)
def test_a_member_list_is_imported_without_their_row_and_is_not_kept(erased, officer, text):
    page = preview(officer, text)
    assert "so the row was left out" in page.text
    assert "so it was not kept" in page.text
    assert stored("quaghebeur") == []
    finish_job(officer, officer.post(path_of(page)))
    assert list(Player.objects.order_by("pk").values_list("name", "birth_year")) == [
        ("", None),
        ("Dam, Bea", None),
        ("Bert Lemmens", 1970),
    ]


def test_a_member_list_that_is_refused_is_not_kept_either(erased, officer):
    assert "Line 2" in preview(officer, "id,name,birth_year\n1,Odile Quaghebeur,soon").text
    assert stored("quaghebeur") == []


def test_a_kept_row_comes_back_as_it_was():
    row = MemberRow("7", NAME, member_from=date(2024, 1, 2), affiliated=False, games=0, line=3)
    row.deviation, row.unreadable = Decimal("61.50"), (("volatility", say("Done.")),)
    assert row_from_json(row_to_json(row)) == row


def test_the_rows_that_were_kept_go_with_a_later_erasure(erased, officer):
    preview(officer, "id,name\n1,Odile Quaghebeur\n2,Bea Dam")
    confirm(officer, preview_of(officer, Player.objects.get(member_id="2")))
    assert stored("bea dam") == stored("dam bea") == []


def test_results_sent_again_lose_their_file_at_once_and_the_name_when_accepted(erased):
    report = draft(GAME, "2024-02-11,2,Bea Dam,Bert Lemmens,1-0")
    assert not Upload.objects.filter(erased=False).exists()
    assert accept_report(report, None)
    assert (stored("quaghebeur"), Game.objects.valid().count()) == ([], 2)


def test_a_draft_that_is_left_keeps_its_entrants_until_it_is_deleted(erased):
    left = draft(GAME)
    a_day_later()
    assert Report.objects.get(pk=left.pk).event.entrants[0].name == "Odile Quaghebeur"
    with time_machine.travel(timezone.now() + timedelta(days=92)):
        clear_old_drafts()
    assert stored("quaghebeur") == []


def test_a_namesake_whose_draft_is_sent_days_later_gets_their_game(erased):
    left = draft(GAME.replace("02-10", "03-10"), file="Lille.csv")
    a_day_later()
    assert accept_report(Report.objects.get(pk=left.pk), None)
    assert standing() == [("1", "2", 2), ("Odile Quaghebeur", "2", 2)]


def test_a_new_guest_with_the_name_is_warned_of_and_the_pages_tell_of_the_file(erased, officer):
    assert "was erased" not in texts(review_report(draft(GAME)).findings)
    report = sent(GAME.replace("02-10", "03-10"), file="Lille.csv")
    assert not Report.objects.get(pk=report.pk).is_clean
    for path in (f"/reports/{report.pk}/", f"/admin/tournaments/report/{report.pk}/change/"):
        page = officer.get(path).text
        assert "show this name in public again" in page and "This file was deleted" in page


@pytest.mark.parametrize(
    ("others", "text", "is_kept"),
    [
        (["Quaghebeur, Odile-Anne"], "Quaghebeur, Odile-Anne;1500", True),
        (["Claes, Odile", "Quaghebeur, Piet"], "Claes Odile,Quaghebeur Piet,1-0", True),
        (["Quaghebeur, Piet"], "Odile Quaghebeur,Piet Claes,1-0", False),
        (["Quaghebeur, Odile-Anne"], "Odile-Anne Quaghebeur,Bea Dam\nQuaghebeur Odile", False),
    ],
    ids=["a longer name", "two names in a row", "half of it is another's", "both are in it"],
)
def test_words_of_other_peoples_names_are_not_the_name(erased, others, text, is_kept):
    for name in others:
        member(name)
    upload = Upload.store("notes.txt", text.encode())
    a_day_later()
    assert Upload.objects.get(pk=upload.pk).erased != is_kept
    told = Mail.objects.filter(subject="An uploaded file was emptied", body__contains="notes.txt")
    assert told.exists() != is_kept


def test_guests_of_a_draft_whose_names_run_together_keep_its_file(erased):
    report = draft("2024-03-10,1,Claes Odile,Quaghebeur Piet,1-0", file="Lille.csv")
    a_day_later()
    assert Upload.objects.get(erased=False) == report.upload


def test_a_file_that_waits_for_its_columns_gets_its_week(erased):
    upload = Upload.store("own.csv", b"aa,bb,cc\nOdile Quaghebeur,Bea Dam,x\nBea Dam,Jo Ost,y")
    with pytest.raises(ColumnsNeeded):
        receive_upload(upload, None, may_ask=True)
    a_day_later()
    assert Upload.objects.get(erased=False) == upload
    with time_machine.travel(timezone.now() + timedelta(days=8)):
        clear_later_files()
    assert stored("quaghebeur") == []


def test_any_other_file_loses_its_name_at_once_and_its_content_after_a_day(erased):
    Upload.store("odile_quaghebeur.csv", b"id,rating,reason\n2,1500,Beat QUAGHEBEUR Odile")
    Upload.store("innocent.csv", b"id,rating,reason\n2,1500,Beat Piet Quaghebeur")
    clear_later_files()
    assert [each.name for each in Upload.objects.filter(erased=False).order_by("pk")] == [
        "[…].csv",
        "innocent.csv",
    ]
    a_day_later()
    assert [each.name for each in Upload.objects.filter(erased=False)] == ["innocent.csv"]


def test_a_file_that_a_wrong_clock_dated_ahead_holds_up_no_search(erased):
    Upload.store("ahead.csv", b"id,name")
    Upload.objects.update(sent_at=timezone.now() + timedelta(days=365))
    Upload.store("later.txt", NAME.encode())
    a_day_later()
    assert stored("quaghebeur") == []
    assert Upload.objects.get(name="later.txt").erased


def test_files_are_kept_while_someone_else_has_the_name(erased):
    member(NAME, "9")
    report = draft(GAME.replace("02-10", "03-10"), file="Odile Quaghebeur.csv")
    a_day_later()
    assert Upload.objects.get(erased=False) == report.upload


def test_a_file_that_gets_a_deleted_ones_id_after_a_restore_is_searched(erased):
    ErasedName.objects.update(checked_upload=Upload.objects.get().pk + 1000)
    Upload.store("notes.txt", NAME.encode())
    a_day_later()
    assert stored("quaghebeur") == []


def test_a_file_that_staff_unticked_stays(officer):
    Upload.store("namesake.txt", NAME.encode())
    confirm(officer, preview_of(officer, member(NAME)), untick="namesake.txt")
    a_day_later()
    assert not Upload.objects.get().erased
