"""A spreadsheet that is dropped in again, and no longer agrees with the record."""

import re
from datetime import timedelta

import pytest

from ratings.lists.models import Edition
from ratings.members.merging import merge_players
from ratings.players.models import Player
from ratings.tournaments.amending import correct_result
from ratings.tournaments.models import Game
from tests.builders import member
from tests.club.steps import drop, enter, press, ranking, sheet
from tests.pages import text_of

OTHER = "2027-01-05,Cas,Dirk,½-½"
WON, LOST = "2027-01-05,Ann,Bo,1-0", "2027-01-05,Ann,Bo,0-1"


def answer(client, page, choice):
    keys = re.findall(r'name="(game-[^"]+)"', page.text)
    return client.post(page.request["PATH_INFO"], dict.fromkeys(keys, choice), follow=True)


def take(client, *rows, **more):
    return press(client, drop(client, sheet(*rows, **more)))


@pytest.mark.parametrize("days", [0, 7])
@pytest.mark.parametrize(("choice", "ann", "games"), [("correct", 1484, 2), ("keep", 1516, 2)])
def test_a_changed_result_is_asked_about(staff, clock, days, choice, ann, games):
    take(staff, WON, OTHER)
    clock.shift(timedelta(days=days))
    page = drop(staff, sheet(LOST, OTHER))
    assert "The file’s: Ann – Bo 0–1 The one on record: Ann – Bo 1–0" in text_of(page)
    assert "Line 2: Say which result is right." in text_of(press(staff, page))
    for _ in range(2):
        answer(staff, page, choice)
        assert (ranking()["Ann"], Game.objects.count()) == (ann, games)


def test_a_correction_is_public_is_not_asked_again_and_can_be_taken_back(staff, clock):
    take(staff, WON, OTHER)
    clock.shift(timedelta(days=7))
    page = drop(staff, sheet(LOST, OTHER, "2027-01-12,Els,Fien,1-0"))
    told = text_of(answer(staff, page, "correct"))
    assert "Games added: 1. New members: 2. Results corrected: 1." in told
    assert Edition.objects.get(number=2).reason == "A result was corrected in the club’s file."
    assert "no new games" in text_of(drop(staff, sheet(LOST, OTHER)))
    answer(staff, drop(staff, sheet(WON, OTHER)), "correct")
    assert (ranking()["Ann"], Game.objects.count()) == (1516, 3)


def test_a_rematch_counts_once_also_beside_a_corrected_game(staff):
    take(staff, WON)
    answer(staff, drop(staff, sheet(LOST)), "correct")
    assert "Games added: 1." in text_of(take(staff, LOST, WON))
    answer(staff, drop(staff, sheet("2027-01-05,Ann,Bo,½-½")), "rematch")
    assert (ranking()["Ann"], Game.objects.count()) == (1500, 3)


def test_an_answer_does_not_hold_for_a_game_that_has_changed_since(staff):
    take(staff, WON)
    page = drop(staff, sheet(LOST))
    correct_result(Game.objects.get(), 1, 1, None)
    assert "Say which result is right." in text_of(answer(staff, page, "correct"))
    assert Game.objects.get().white_score == 1


def test_other_pending_corrections_are_not_published_along(staff, clock):
    take(staff, WON, OTHER)
    clock.shift(timedelta(days=7))
    correct_result(Game.objects.get(white_score=1), 2, 0, None)
    page = drop(staff, sheet(LOST))
    assert "Other changes to the list" in text_of(answer(staff, page, "correct"))
    assert Game.objects.filter(white_score=2).count() == 2


def test_changed_places_correct_the_game(game_night, clock):
    """A pair is worth 8 between equals."""
    header = "Date,Game,Player,Place"
    before, after = (
        [f"2027-01-05,1,{name},{place}" for place, name in enumerate(names.split(), 1)]
        for names in ("Ann Bo Cas", "Cas Ann Bo")
    )
    take(game_night, *before, header=header)
    clock.shift(timedelta(days=7))
    page = drop(game_night, sheet(*after, header=header))
    assert "The file’s: 1. Cas, 2. Ann, 3. Bo" in text_of(page)
    answer(game_night, page, "correct")
    assert ranking() == {"Cas": 1616, "Ann": 1600, "Bo": 1584}
    assert "no new games" in text_of(drop(game_night, sheet(*after, header=header)))


def test_the_evenings_game_is_known_whoever_was_tapped_first(staff):
    enter(staff, "Bo", "Ann", "0-1")
    assert "no new games" in text_of(drop(staff, sheet(WON)))


def test_a_file_of_return_games_is_new(staff):
    take(staff, WON)
    assert "Games added: 1." in text_of(take(staff, "2027-01-05,Bo,Ann,0-1"))


def test_a_game_that_has_left_the_file_is_named(staff):
    take(staff, WON, OTHER)
    page = drop(staff, sheet("2027-01-04,Ann,Bo,1-0", OTHER))
    assert "no longer has: 1 (2027-01-05: Ann – Bo 1–0)" in text_of(page)


def test_a_changed_result_under_a_new_spelling_is_left_out_and_asked_next_time(staff):
    take(staff, WON)
    rows = ["2027-01-05,Ann Appel,Bo,0-1"]
    told = text_of(press(staff, drop(staff, sheet(*rows)), Appel="Ann"))
    assert "Games left out for having another result on record: 1." in told
    answer(staff, drop(staff, sheet(*rows)), "correct")
    assert ranking() == {"Ann": 1484, "Bo": 1516}


def test_no_game_is_missed_when_its_name_has_become_another_members(staff):
    take(staff, WON, OTHER)
    ann = Player.objects.get(name="Ann")
    ann.name = "Zoë"
    ann.save()
    member("Ann", "9")
    assert "no longer has" not in text_of(drop(staff, sheet(WON, OTHER)))


def test_a_merged_players_game_is_known_and_can_be_corrected(staff):
    take(staff, WON, "2027-01-04,Zoë,Cas,½-½")
    merge_players(Player.objects.get(name="Zoë"), Player.objects.get(name="Ann"), "One person")
    assert "no new games" in text_of(drop(staff, sheet(WON)))
    answer(staff, drop(staff, sheet(LOST)), "correct")
    assert (ranking()["Bo"], Game.objects.count()) == (1516, 2)
