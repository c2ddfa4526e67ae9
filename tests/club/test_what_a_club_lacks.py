import re

import pytest

from ratings.lists.models import RatingList
from ratings.lists.settings.setup import set_list
from ratings.players.models import Club
from tests.builders import member
from tests.club.steps import enter
from tests.pages import text_of
from tests.reports.sending import draft

LACKED = re.compile(r"\b(clubs|class(es)?|ids?|lists)\b|\bClub\b(?! ranking| evening)", re.I)


@pytest.mark.parametrize(
    "page", ["/", "/lists/club/", "/players/", "/players/?q=ann", "/players/1/", "/evening/"]
)
def test_pages_speak_of_no_clubs_classes_ids_or_lists(staff, page):
    enter(staff, "Ann", "Bo")
    without_code_to_embed = re.sub("<iframe.*?</iframe>", "", text_of(staff.get(page)))
    assert not LACKED.search(without_code_to_embed)


def test_nobody_is_asked_for_their_club(staff, visitor):
    assert "No club" not in text_of(visitor.get("/account/ask/"))
    assert "No club" not in text_of(staff.get("/admin/tournaments/organiser/invite/"))


def test_the_desk_leaves_them_out_too(staff):
    enter(staff, "Ann", "Bo")
    players = staff.get("/admin/players/player/")
    assert players.context["cl"].list_display[-3:] == ["full_name", "birth_year", "state"]
    front = text_of(staff.get("/admin/"))
    assert not re.search("Clubs|Reports overdue|Steps to a first list|fees", front)


def test_what_a_club_starts_to_use_comes_back(staff):
    set_list("club", options={"classes": "A:1510,B:0"})
    set_list("blitz", rules="elo", category="blitz", calendar="continuous")
    Club.objects.create(code="youth", name="Youth")
    enter(staff, "Ann", "Bo")
    page = text_of(staff.get("/lists/club/"))
    assert "Lists Players Clubs" in page
    assert "Rank Name Club Rating Change Games Class 1 Ann 1516 – 1 A" in page
    assert "Club ranking Blitz" in text_of(staff.get("/evening/"))


def test_the_desk_gives_ids_only_to_namesakes(staff, trio):
    enter(staff, trio[0], trio[1])
    member("Bo Berk", "9")
    assert "Ann Appel Bo Berk (2) 1-0" in text_of(staff.get("/admin/tournaments/game/"))
    assert str(trio[0]) == "Ann Appel (1)"


def test_the_desks_forms_fold_away_or_leave_out_what_a_club_lacks(staff, trio):
    enter(staff, trio[0], trio[1])
    player = text_of(staff.get(f"/admin/players/player/{trio[0].pk}/change/"))
    assert "Transfer" not in player
    assert player.index("Hidden") < player.index("Seldom needed") < player.index("Id:")
    settings = text_of(staff.get(f"/admin/lists/ratinglist/{RatingList.objects.get().pk}/change/"))
    assert settings.index("Seldom needed") < settings.index("deadline")
    adjustment = staff.get("/admin/lists/adjustment/add/")
    assert not re.search("Class|List and rating date|Club ranking,", text_of(adjustment))


def test_the_doubts_page_has_no_ids_or_clubs(staff, trio):
    report = draft("2027-01-05,1,Ann Apel,Bo Berk,1-0", sender=staff.user)
    page = text_of(staff.get(f"/reports/{report.pk}/players/"))
    assert "Ann Appel" in page
    assert not LACKED.search(page)
