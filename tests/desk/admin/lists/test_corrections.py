from datetime import date

import pytest
from django.db import connection

from ratings.base.changes import changes_of, record_change
from ratings.desk.kit.pages import url_of
from ratings.lists.guards import guards_lifted
from ratings.lists.models import Edition
from ratings.lists.publish.corrections import pending_corrections
from ratings.lists.publish.publishing import publish
from ratings.lists.settings.setup import set_list
from ratings.members.merging import merge_players
from ratings.tournaments.amending import correct_result
from ratings.words import say
from tests.builders import APRIL, JULY, entry, open_with, play, tournament
from tests.desk.steps import CORRECTIONS, MAY, path_of, press, publish_corrections
from tests.pages import text_of

pytestmark = pytest.mark.slow

BLACK_WINS = {"result": 2, "reason": "Colours swapped"}


def test_a_corrected_result_leads_to_whose_rating_moves_and_then_to_new_editions(
    officer, national, members, games
):
    page = press(officer, url_of(games[0], "correct"), **BLACK_WINS)
    text = text_of(page)
    assert path_of(page) == CORRECTIONS
    assert "National of 1 April 2024, edition 2. Players who change: 2" in text
    assert "Aerden, Lotte (1) 1612 1588 −24" in text and "Aerden, Lotte (1) 1624 1600 −24" in text
    assert "Corrections wait to be published." in officer.get("/admin/").text
    assert "required" in publish_corrections(officer, page, reason=" ").text
    assert entry(national, JULY, members[0]).rating == 1624

    assert "Corrected editions published: 2." in text_of(publish_corrections(officer, page))
    assert "Corrected editions published: 0." in text_of(publish_corrections(officer, page))
    assert [entry(national, JULY, members[0], number).rating for number in (1, 2)] == [1624, 1600]
    assert "with-button" not in officer.get("/admin/").text


def test_a_change_from_elsewhere_is_flagged_and_is_not_published_unseen(officer, games):
    page = press(officer, url_of(games[0], "correct"), **BLACK_WINS)
    correct_result(games[1], 1, 1, None)
    assert "a correction may be pending" in officer.get("/admin/").text
    assert "changed since you looked" in text_of(publish_corrections(officer, page))
    assert not Edition.objects.filter(number=2).exists()


def test_four_games_move_to_the_right_player_with_who_and_why(officer, national, members):
    wrong, right, opponent, later = members
    event = tournament()
    played = [play(wrong, opponent, event=event) for _ in range(4)]
    play(opponent, later, score=1, day=MAY)
    publish(national, JULY)
    move = {"wrong": wrong.pk, "player": right.pk, "whole_event": "on", "reason": "Brothers"}
    publish_corrections(officer, press(officer, url_of(played[0], "move"), **move))
    assert [entry(national, JULY, each).rating for each in (wrong, right)] == [1600, 1648]
    assert {(change.by, str(change)) for game in played for change in changes_of(game)} == {
        ("officer", "Moved to another player. Brothers")
    }


def test_a_void_tournament_and_its_undoing(officer, national, members, games):
    event = games[1].tournament
    publish_corrections(officer, press(officer, url_of(event, "void"), reason="Never held"))
    assert entry(national, JULY, members[0]).rating == 1612
    publish_corrections(officer, press(officer, url_of(event, "restore")))
    assert entry(national, JULY, members[0], 3).rating == 1624


def test_late_games_are_rated_in_their_own_period(officer, national, members, games):
    assert "No game has missed" in officer.get(url_of(national, "late")).text
    late = play(members[3], 1600, day=date(2024, 3, 2))
    page = press(officer, url_of(national, "late"), tournaments=late.tournament_id)
    publish_corrections(officer, page)
    assert entry(national, APRIL, members[3]).rating == 1612


def test_a_list_that_falls_back_on_another_is_corrected_with_it(officer, national, members, games):
    rapid = set_list("rapid", rules="fide", options={"time_control": "rapid"}, category="rapid")
    open_with(rapid, {members[3]: 1612}, day=date(2024, 5, 1))
    play(members[0], members[3], 1, MAY, tournament("Rapid", MAY, category="rapid"))
    publish(rapid, date(2024, 6, 1))
    page = press(officer, url_of(games[0], "correct"), **BLACK_WINS)
    assert "Rapid of 1 June 2024" in text_of(page)
    assert not Edition.objects.filter(number=2).exists()
    assert "published: 3." in text_of(publish_corrections(officer, page))
    assert pending_corrections(rapid) == []


@pytest.mark.django_db(transaction=True)
def test_verify_names_an_edition_that_was_tampered_with(officer, national, members, games):
    with guards_lifted(connection):
        entry(national, APRIL, members[0]).edition.entries.update(rating=2000)
    text = text_of(press(officer, "/admin/lists/edition/verify/"))
    assert "National, 2024-04-01 (1) differs" in text


def test_not_even_a_superuser_edits_what_is_published(admin_client, national, members, games):
    line = entry(national, APRIL, members[0])
    for record in (line, line.edition):
        assert admin_client.post(url_of(record), {"rating": 1}).status_code == 403
        assert admin_client.post(url_of(record, "delete"), {"post": "yes"}).status_code == 403


def test_a_merge_is_listed_once_and_each_corrected_game_too(officer, cast):
    for game in cast.winter.games.order_by("round")[:2]:
        record_change(None, game, say("Result corrected."), reason="Swapped")
    merge_players(cast.bert, cast.cas, "One person")
    text = text_of(officer.get(CORRECTIONS))
    assert (text.count("Merged player 3 into 2."), text.count("Result corrected")) == (1, 2)
