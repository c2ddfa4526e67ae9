"""Withdrawing a report takes back all that it changed, and nothing else."""

from datetime import date

import pytest

from ratings.lists.publish.publishing import publish
from ratings.reports.accepting import accept_report
from ratings.reports.doubts import answer_doubts
from ratings.reports.reviewing import review_report
from ratings.reports.withdrawing import withdraw_report
from ratings.tournaments.amending import correct_result
from ratings.tournaments.models import Bye, Game, Report, Spelling, Tournament
from ratings.words import Refusal
from tests.builders import APRIL, member
from tests.reports.sending import EVENING, ROUND_TWO, accepted, draft, sent, standing, texts

pytestmark = pytest.mark.usefixtures("members")
MENDED = ("2024-02-10,1,1,2,0-1", EVENING[1])
PLACINGS = {"header": "date,round,game,player,place"}


def test_a_result_that_staff_had_corrected_comes_back():
    first = accepted(*EVENING)
    correct_result(Game.objects.earliest("pk"), 1, 1, None)
    withdraw_report(accepted(*MENDED, tournament=first.tournament), None)
    assert standing() == [("1", "2", 1), ("3", "4", 1)]
    assert Game.objects.earliest("pk").as_reported == {"white_score": 2, "black_score": 0}


def test_what_staff_have_corrected_since_stays():
    second = accepted(*MENDED, tournament=accepted(*EVENING).tournament)
    correct_result(Game.objects.earliest("pk"), 1, 1, None)
    withdraw_report(second, None)
    assert standing() == [("1", "2", 1), ("3", "4", 1)]


def test_the_name_the_days_and_the_byes_come_back():
    first = accepted(*EVENING, "2024-02-10,1,5,bye,1-0")
    second = accepted(*EVENING, *ROUND_TWO, tournament=first.tournament, name="Spring")
    assert not Bye.objects.exists()
    withdraw_report(second, None)
    assert list(Tournament.objects.values_list("name", "end")) == [("Winter", date(2024, 2, 10))]
    assert list(Bye.objects.values_list("participant__player__member_id", "round")) == [("5", 1)]


def test_a_guest_is_a_guest_again_and_a_spelling_is_forgotten(members):
    first = accepted("2024-02-10,1,1,Mimi Visitor,1-0")
    second = draft("2024-02-10,1,1,Mimi Visitor,1-0", tournament=first.tournament)
    answer_doubts(second, {1: members[4].pk})
    accept_report(second, None)
    assert (standing(), Spelling.objects.count()) == ([("1", "5", 2)], 1)
    withdraw_report(second, None)
    assert (standing(), Spelling.objects.count()) == ([("1", "Mimi Visitor", 2)], 0)


def test_a_correction_of_a_rated_game_can_go_until_it_is_published(national):
    first = accepted(*EVENING)
    Game.objects.update(deadline_waived=True)
    publish(national, APRIL)
    assert withdraw_report(accepted(*MENDED, tournament=first.tournament), None)
    second = accepted(*MENDED, tournament=first.tournament)
    publish(national, APRIL, reason="Board 1")
    for report in (first, second):
        with pytest.raises(Refusal, match="has been rated"):
            withdraw_report(report, None)


def test_games_left_out_as_copies_wait_again_when_the_original_goes():
    original = accepted(*EVENING, file="Home.csv")
    accepted(*EVENING, *ROUND_TWO, file="League.csv")
    withdraw_report(original, None)
    again = Report.objects.get(state="waiting")
    assert "were left out as copies" in texts(review_report(again).warnings)
    accept_report(again, None)
    assert list(Game.objects.valid().values_list("tournament__name", flat=True)) == ["League"] * 4


def test_a_removed_game_that_is_now_elsewhere_does_not_come_back():
    first = accepted(*EVENING)
    second = accepted(EVENING[0], tournament=first.tournament)
    accepted(EVENING[1], file="Cup.csv")
    with pytest.raises(Refusal, match="would count twice"):
        withdraw_report(second, None)


def test_a_part_corrects_a_game_of_placings_whole_and_can_be_taken_back():
    def game(*players):
        return [f"2024-02-10,1,1,{who},{place}" for place, who in enumerate(players, 1)]

    first = accepted(*game(1, 2, 3), **PLACINGS)
    part = accepted(*game(1, 2, 4), tournament=first.tournament, partial=True, **PLACINGS)
    assert sorted(standing()) == [("1", "2", 2), ("1", "4", 2), ("2", "4", 2)]
    withdraw_report(part, None)
    assert sorted(standing()) == [("1", "2", 2), ("1", "3", 2), ("2", "3", 2)]
    assert Game.objects.valid().count_whole() == 1


def test_a_game_is_not_doubled_when_its_doubt_is_settled_after_a_correction_came(members):
    first = sent("2024-02-10,1,1,Karel Brouwel,1-0", EVENING[1])
    accepted(MENDED[0], tournament=first.tournament, partial=True)
    answer_doubts(first, {1: members[1].pk})
    accept_report(first, None)
    assert sorted(standing()) == [("1", "2", 0), ("3", "4", 1)]


def test_a_match_is_recognised_game_by_game_until_a_third_player_joins():
    member("Derde, Dirk", "6")
    event = accepted(EVENING[0]).tournament
    systems = []
    for row in ("2024-02-11,2,2,1,1-0", "2024-02-12,3,1,6,1-0"):
        last = accepted(row, tournament=event, partial=True)
        systems.append(Tournament.objects.get().system)
    withdraw_report(last, None)
    assert [*systems, Tournament.objects.get().system] == ["match", "", "match"]
