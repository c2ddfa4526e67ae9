"""Games that were left out as copies come back when the tournament that had them loses them."""

from datetime import UTC, datetime

import pytest
import time_machine

from ratings.reports.accepting import accept_report
from ratings.reports.withdrawing import withdraw_report
from ratings.tournaments.models import Game, Report
from tests.reports.sending import EVENING, ROUND_TWO, accepted, sent, standing

pytestmark = pytest.mark.usefixtures("members")
MENDED = ("2024-02-10,1,1,2,0-1", EVENING[1])


def accept_all_that_wait():
    for report in Report.objects.filter(state="waiting").order_by("turn"):
        accept_report(report, None)


@pytest.mark.parametrize("take_in", [accepted, sent])
def test_they_come_back_though_a_part_has_corrected_the_reports_other_games(take_in):
    home = accepted(*EVENING, file="Home.csv")
    league = take_in(*EVENING, ROUND_TWO[0], file="League.csv")
    accepted("2024-02-17,2,2,3,1-0", tournament=league.tournament, partial=True)
    withdraw_report(home, None)
    accept_all_that_wait()
    assert standing() == [("1", "2", 2), ("3", "4", 1), ("2", "3", 2)]


def test_they_come_back_with_the_last_result_that_was_sent():
    home = accepted(*EVENING, file="Home.csv")
    league = accepted(*EVENING, *ROUND_TWO, file="League.csv").tournament
    accepted(*MENDED, "2024-02-24,3,1,5,1-0", tournament=league, partial=True, file="More.csv")
    withdraw_report(home, None)
    accept_all_that_wait()
    assert (standing()[:2], len(standing())) == ([("1", "2", 0), ("3", "4", 1)], 5)


def test_they_keep_their_first_receipt():
    with time_machine.travel(datetime(2024, 2, 20, tzinfo=UTC)):
        home = accepted(*EVENING, file="Home.csv")
        league = accepted(*EVENING, ROUND_TWO[0], file="League.csv").tournament
    with time_machine.travel(datetime(2024, 4, 20, tzinfo=UTC)):
        accepted(*EVENING, *ROUND_TWO, tournament=league, file="League.csv")
        withdraw_report(home, None)
        accept_all_that_wait()
    assert [game.received_at.month for game in Game.objects.valid().filter(round=1)] == [2, 2]


def test_a_corrected_result_of_the_original_brings_no_copy_back():
    home = accepted(*EVENING, file="Home.csv")
    accepted(EVENING[0], *ROUND_TWO, file="League.csv")
    accepted(*MENDED, tournament=home.tournament)
    assert not Report.objects.filter(state="waiting").exists()


def test_they_go_with_the_report_that_gave_them():
    home = accepted(*EVENING, file="Home.csv")
    league = accepted(*EVENING, *ROUND_TWO, file="League.csv")
    for report in (home, league):
        withdraw_report(report, None)
    assert not Report.objects.filter(state="waiting").exists()
