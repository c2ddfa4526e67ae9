"""By hand: between equals a win is 32 × ½ = 16, and 1516 beating 1484 gains 32 × 0.454 = 15."""

from datetime import date, timedelta

import pytest
from django.utils.html import strip_tags

from ratings.base.models import Mail
from ratings.lists.models import RatingList
from ratings.lists.settings.setup import set_list
from ratings.players.models import Player
from ratings.tournaments.models import Game, Report, Tournament
from ratings.tournaments.voiding import void_games
from tests.builders import member
from tests.club.steps import enter, fresh_key, ranking, undo_address
from tests.pages import text_of


def offered(client):
    return [player.name for player in client.get("/evening/").context["form"].players]


def test_a_result_shows_both_new_ratings_at_once(staff, trio, clock):
    ann, bo, _ = trio
    assert "Ann Appel 1516 new Bo Berk 1484 new" in text_of(enter(staff, ann, bo))
    clock.shift(timedelta(days=7))
    assert "Bo Berk 1469 −15 Ann Appel 1531 +15" in text_of(enter(staff, bo, ann, "0-1"))
    assert ranking() == {"Ann Appel": 1531, "Bo Berk": 1469}
    assert list(Report.objects.values_list("state", flat=True)) == ["accepted"] * 2
    assert (Tournament.objects.count(), Mail.objects.count()) == (2, 0)


@pytest.mark.parametrize("black", ["Bo Berk", "Zoë Zwaan"])
def test_a_double_tap_adds_one_game_and_a_rematch_another(staff, trio, black):
    key = fresh_key(staff)
    enter(staff, trio[0], black, key=key)
    assert "was sent twice" in text_of(enter(staff, trio[0], black, key=key))
    assert ranking() == {"Ann Appel": 1516, black: 1484}
    rematch = text_of(enter(staff, trio[0], black))
    assert f"Ann Appel 1532 +16 {black} 1468 −16" in rematch
    assert "on this evening: 2" in rematch
    assert ranking() == {"Ann Appel": 1532, black: 1468}
    assert Tournament.objects.count() == 1


def test_another_game_from_a_page_that_was_used_before_is_added(staff, trio):
    key = fresh_key(staff)
    enter(staff, trio[0], trio[1], key=key)
    enter(staff, trio[0], trio[2], "draw", key=key)
    assert ranking() == {"Ann Appel": 1516, "Bo Berk": 1484, "Cas Ceder": 1500}


def test_recent_players_come_first(staff, trio, clock):
    enter(staff, trio[1], "Zoë")
    clock.shift(timedelta(days=7))
    enter(staff, "Zoë", trio[2])
    assert offered(staff) == ["Cas Ceder", "Zoë", "Bo Berk", "Ann Appel"]


def test_whoever_plays_before_their_membership_starts_is_rated(staff, trio):
    early = member("Dirk Den", "4", start=date(2027, 1, 6))
    enter(staff, early, trio[0])
    assert ranking() == {"Dirk Den": 1516, "Ann Appel": 1484}


def test_a_name_like_a_members_is_asked_about(staff, trio):
    assert "Who is “Ann”? Ann Appel A newcomer" in text_of(enter(staff, "Ann", "berk bo"))
    assert not Game.objects.exists()
    enter(staff, "Ann", "berk bo", **{"is-ann": trio[0].pk})
    enter(staff, "Ann", trio[2], **{"is-ann": "new"})
    assert ranking() == {"Ann Appel": 1516, "Bo Berk": 1484, "Ann": 1516, "Cas Ceder": 1484}


@pytest.mark.parametrize(
    ("white", "black", "cause"),
    [
        ("Ann Appel", "appel ann", "Ann Appel is in this game twice"),
        ("Zoë", "zoe", "zoe is in this game twice"),
        ("Zoë", "", "Choose two players"),
        ("Zoë", "1-0", "“1-0” is not a name"),
    ],
)
def test_a_game_that_cannot_be_is_refused_whole(staff, trio, white, black, cause):
    assert cause in text_of(enter(staff, white, black))
    assert (Report.objects.count(), Player.objects.count()) == (0, 3)


def test_a_slip_is_undone_once_and_its_newcomer_leaves(staff, trio):
    enter(staff, trio[0], trio[1])
    key = fresh_key(staff)
    address = undo_address(enter(staff, trio[0], "Zeo", key=key))
    assert "The result is undone" in text_of(staff.post(address, follow=True))
    assert "had been undone already" in text_of(staff.post(address, follow=True))
    assert "Added." not in text_of(enter(staff, trio[0], "Zeo", key=key))
    assert ranking() == {"Ann Appel": 1516, "Bo Berk": 1484}
    assert "Zeo" not in offered(staff)
    enter(staff, "Zeo", trio[2])
    assert ranking()["Zeo"] == 1516


def test_the_only_game_can_be_undone_and_added_again(staff, trio):
    staff.post(undo_address(enter(staff, trio[0], trio[1])))
    assert ranking() == {}
    enter(staff, trio[0], trio[1])
    assert ranking() == {"Ann Appel": 1516, "Bo Berk": 1484}


def test_yesterdays_slip_is_undone_by_a_correction(staff, trio, clock):
    enter(staff, trio[0], trio[1])
    enter(staff, trio[0], "Zeo")
    clock.shift(timedelta(days=1))
    staff.post(undo_address(staff.get("/evening/")))
    assert ranking() == {"Ann Appel": 1516, "Bo Berk": 1484}
    assert "entered by mistake" in text_of(staff.get("/lists/club/dates/"))


def test_undoing_publishes_nobody_elses_change(staff, trio, clock):
    enter(staff, trio[0], trio[1])
    address = undo_address(enter(staff, trio[0], trio[2]))
    clock.shift(timedelta(days=1))
    void_games([Game.objects.earliest("pk")], "Not played", None)
    assert "wait to be published" in text_of(staff.post(address, follow=True))
    assert Game.objects.valid().count() == 1


def test_a_weekly_list_shows_unofficial_ratings(staff, trio):
    set_list("club", calendar="weekly")
    page = text_of(enter(staff, trio[0], trio[1]))
    assert "Ann Appel 1516" in page
    assert "unofficial" in page


def test_a_game_of_many_players(game_night, trio):
    """From 1600 with K 16, each pair is worth 8 to its winner, and nothing if tied."""
    ann, bo, cas = trio
    game = {f"place-{ann.pk}": 1, f"place-{bo.pk}": 2, f"place-{cas.pk}": 2}
    game |= {"name-0": "Dirk", "typed-place-0": 4, "key": fresh_key(game_night)}
    for _ in range(2):
        page = game_night.post("/evening/", game, follow=True)
    assert "1. Ann Appel, 2. Bo Berk, 2. Cas Ceder, 4. Dirk" in text_of(page).replace(" ,", ",")
    once = {"Ann Appel": 1624, "Bo Berk": 1600, "Cas Ceder": 1600, "Dirk": 1576}
    assert ranking() == once
    again = game_night.post("/evening/", game | {"key": fresh_key(game_night)}, follow=True)
    assert (ranking()["Ann Appel"], Game.objects.count_whole()) == (1648, 2)
    game_night.post(undo_address(again))
    assert ranking() == once


def test_a_place_without_a_name_is_refused(game_night, trio):
    game = {f"place-{trio[0].pk}": 1, f"place-{trio[1].pk}": 2, "typed-place-0": 3, "key": "k"}
    assert "go together" in text_of(game_night.post("/evening/", game))
    assert not Game.objects.exists()


@pytest.mark.parametrize("calendar", ["continuous", "monthly"])
def test_the_confirmation_shows_a_glicko_rating_with_its_deviation(staff, trio, calendar):
    set_list(RatingList.objects.get().slug, rules="glicko2", calendar=calendar)
    # A newcomer who beats a newcomer.
    assert "1662 ± 290" in strip_tags(enter(staff, *trio[:2]).text)
