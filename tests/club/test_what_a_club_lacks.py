import re

import pytest

from ratings.lists.settings.setup import set_list
from ratings.players.models import Club
from tests.club.steps import enter
from tests.pages import text_of

LACKED = re.compile(r"\b(clubs|class(es)?|ids?|lists)\b|\bClub\b(?! ranking| evening)", re.I)


@pytest.mark.parametrize(
    "page", ["/", "/lists/club/", "/players/", "/players/?q=ann", "/players/1/", "/evening/"]
)
def test_pages_speak_of_no_clubs_classes_ids_or_lists(staff, page):
    enter(staff, "Ann", "Bo")
    assert not LACKED.search(text_of(staff.get(page)).replace("Top lists", ""))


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
