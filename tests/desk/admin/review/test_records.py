import pytest

from ratings.desk.kit.pages import url_of
from ratings.members.erasing.person import erase_person
from ratings.players.models import Player
from ratings.reports.details import set_details
from ratings.tournaments.amending import move_games
from ratings.tournaments.models import Game
from tests.organisers.pages import text_of
from tests.reports.sending import accepted, draft

pytestmark = pytest.mark.usefixtures("members")


def test_a_board_game_is_counted_once_and_shown_whole(officer):
    rows = ("2024-02-10,1,1,3", "2024-02-10,1,2,1", "2024-02-10,1,3,2")
    report = accepted(*rows, header="date,game,player,place")
    assert "Games: 1 " in text_of(officer.get(url_of(report.tournament)))
    assert "Added: 1 " in text_of(officer.get(url_of(report, "history")))
    page = text_of(officer.get(url_of(Game.objects.earliest("pk"))))
    assert "1. Brouwels, Karel (2) 2. Corbeel, Nadia (3) 3. Aerden, Lotte (1)" in page
    assert "Send a new version of the report." in page


def test_a_game_that_was_given_by_ids_goes_by_names():
    accepted("2024-02-10,1,1,2,1-0")
    assert str(Game.objects.get()) == "Aerden, Lotte – Brouwels, Karel, 2024-02-10"


def test_the_log_names_records_and_gives_old_and_new_values(officer):
    set_details(draft("2024-02-17,1,1,3,1-0"), name="Spring")
    accepted("2024-02-10,1,1,2,1-0", file="Evening.csv")
    karel, nadia = (Player.objects.get(member_id=each) for each in "23")
    move_games(Game.objects.all(), karel, nadia, None)
    page = officer.get("/admin/base/change/")
    assert "Details changed. Name: Winter → Spring Report: Spring" in text_of(page)
    assert f'<a href="{url_of(nadia)}">To this player</a>' in page.text


def test_an_erased_member_does_not_become_a_guest_of_their_report(officer):
    report = accepted("2024-02-10,1,1,2,1-0")
    erase_person(Player.objects.get(member_id="2"), "Asked", None)
    page = text_of(officer.get(f"/reports/{report.pk}/"))
    assert " erased " in page
    assert "guest" not in page.lower()
