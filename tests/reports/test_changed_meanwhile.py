"""Reports that meet a changed record: merged or erased people, other categories, void games."""

from datetime import date

import pytest

from ratings.lists.publish.publishing import publish
from ratings.members.erasing.person import erase_person
from ratings.members.merging import merge_players
from ratings.reports.accepting import accept_report
from ratings.reports.doubts import answer_doubts
from ratings.reports.returning import return_report
from ratings.reports.reviewing import review_report
from ratings.reports.sending import send_report
from ratings.reports.withdrawing import taking_back, withdraw_report
from ratings.tournaments.amending import correct_result
from ratings.tournaments.models import Bye, Category, Game, Participant, Report, Tournament
from ratings.tournaments.voiding import void_games
from ratings.words import Refusal
from tests.builders import APRIL, member
from tests.reports.sending import DAY, EVENING, ROUND_TWO, accepted, draft, sent, standing, texts

pytestmark = pytest.mark.usefixtures("members")
MENDED = ("2024-02-10,1,1,2,0-1", EVENING[1])
NO_ROUNDS = {"header": "date,white,black,result"}
PLACINGS = {"header": "date,round,game,player,place"}


@pytest.fixture
def rapid():
    return Category.objects.create(slug="rapid", name="Rapid")


def placed(*players, game=1):
    return [f"2024-02-10,{game},{game},{who},{place}" for place, who in enumerate(players, 1)]


def test_the_last_versions_name_and_category_outlast_the_one_that_first_gave_them(rapid):
    details = {"tournament": accepted(*EVENING).tournament, "category": rapid, "name": "Rapid"}
    second, third = accepted(*EVENING, **details), accepted(*EVENING, *ROUND_TWO, **details)
    after = []
    for report in (second, third):
        withdraw_report(report, None)
        after += Tournament.objects.values_list("name", "category")
    assert after == [("Rapid", "rapid"), ("Winter", "standard")]


def test_a_change_of_category_stays_while_a_later_part_counts_on_it(rapid):
    details = {"tournament": accepted(*EVENING).tournament, "category": rapid}
    second = accepted(*EVENING, **details)
    accepted(*ROUND_TWO, partial=True, **details)
    with pytest.raises(Refusal, match="Later parts count on the category"):
        withdraw_report(second, None)


def test_a_change_of_category_that_waits_is_not_undone_unasked(rapid):
    event = accepted(*EVENING).tournament
    sent(*EVENING, tournament=event, category=rapid)
    found = review_report(draft(*MENDED, tournament=event))
    assert "moves the tournament from Rapid to Standard" in texts(found.warnings)


def test_a_match_is_recognised_once_a_stray_part_is_withdrawn():
    part = {"tournament": accepted(EVENING[0]).tournament, "partial": True}
    stray = accepted("2024-02-11,2,3,4,1-0", **part)
    accepted("2024-02-12,2,2,1,1-0", **part)
    withdraw_report(stray, None)
    assert Tournament.objects.get().system == "match"


@pytest.mark.parametrize("written", ["Karel Brouwels", "2"])
def test_a_member_who_is_erased_while_the_report_waits_stays_the_opponent(members, written):
    report = sent(f"2024-02-10,1,1,{written},1-0")
    erase_person(members[1], "At his request")
    accept_report(Report.objects.get(pk=report.pk), None)
    assert standing() == [("1", "2", 2)]
    assert Participant.objects.get(player=members[1]).name == ""


def test_two_participants_who_were_merged_are_one(members):
    twin = member("Aerden, L.", "6")
    rows = ("2024-02-10,1,2,1-0", "2024-02-17,6,3,1-0")
    event = accepted(*rows, **NO_ROUNDS).tournament
    merge_players(members[0], twin, "One person")
    part = draft(*rows, "2024-02-17,4,5,1-0", tournament=event, partial=True, **NO_ROUNDS)
    assert review_report(part).counts == (1, 0, 0)


def test_a_respelt_guest_is_a_correction_with_a_warning():
    event = accepted("2024-02-10,1,Mimi Visitor,1-0", **NO_ROUNDS).tournament
    part = draft("2024-02-10,1,Mimi Visiter,1-0", tournament=event, partial=True, **NO_ROUNDS)
    found = review_report(part)
    assert (found.counts, found.is_clean) == ((0, 1, 0), False)


def test_an_undated_round_of_another_evening_is_a_question():
    undated, march = {"header": "round,white,black,result"}, date(2024, 3, 10)
    event = accepted("1,1,2,1-0", start=DAY, end=DAY, **undated).tournament
    days = {"start": march, "end": march}
    part = draft("1,1,2,0-1", "1,3,5,1-0", tournament=event, partial=True, **days, **undated)
    assert "Check that they are not further games." in texts(review_report(part).warnings)


def test_games_whose_corrected_days_make_them_copies_leave():
    rows = (*EVENING, *ROUND_TWO)
    accepted(*rows, file="Home.csv")
    league = accepted(*(row.replace("-02-", "-03-") for row in rows), file="League.csv").tournament
    mended = draft(*rows, tournament=league, partial=False, file="League.csv")
    assert review_report(mended).counts == (0, 0, 4)
    accept_report(mended, None)
    assert len(standing()) == 4


def test_an_opponent_does_not_change_back_into_another_tournaments_game():
    event = accepted(*EVENING).tournament
    second = accepted("2024-02-10,1,1,5,1-0", EVENING[1], tournament=event)
    accepted(EVENING[0], file="Cup.csv")
    with pytest.raises(Refusal, match="would count twice"):
        withdraw_report(second, None)


def test_what_staff_decided_follows_a_rated_game_to_the_next_period(national):
    event = accepted(*EVENING).tournament
    Game.objects.update(deadline_waived=True)
    publish(national, APRIL)
    void_games([Game.objects.earliest("pk")], "Arranged", None)
    correct_result(Game.objects.latest("pk"), 0, 2, None)
    accepted(*(row.replace("-02-", "-04-") for row in EVENING), tournament=event, partial=False)
    assert standing() == [("3", "4", 0)]
    assert Game.objects.valid().get().as_reported == {"white_score": 1, "black_score": 1}


def test_a_void_game_of_placings_stays_void_with_a_further_player():
    event = accepted(*placed(1, 2, 3), **PLACINGS).tournament
    void_games(Game.objects.all(), "Arranged", None)
    accepted(*placed(1, 2, 3, 4), tournament=event, **PLACINGS)
    assert standing() == []


def test_a_copied_game_of_placings_is_counted_once():
    accepted(*placed(1, 2, 3, 4), file="Home.csv", **PLACINGS)
    league = draft(*placed(1, 2, 3, 4), *placed(5, 2, 1, game=2), file="League.csv", **PLACINGS)
    assert "“Home”: 1." in texts(review_report(league).warnings)


def test_the_answer_of_a_withdrawn_report_is_forgotten(members):
    part = {"tournament": accepted(*EVENING).tournament, "partial": True}
    wrong = draft("2024-02-17,2,1,Mimi Visitor,1-0", **part)
    answer_doubts(wrong, {1: members[4].pk})
    accept_report(wrong, None)
    withdraw_report(wrong, None)
    accepted("2024-02-17,2,1,Mimi Visitor,1-0", **part)
    assert standing()[-1] == ("1", "Mimi Visitor", 2)


def test_a_bye_alone_is_news_and_outlasts_an_older_version_that_is_sent_again():
    event = accepted(*EVENING).tournament
    returned = sent(*MENDED, tournament=event)
    return_report(returned, "Check board 1.", None)
    accepted(*ROUND_TWO, tournament=event, partial=True)
    accepted(*ROUND_TWO, "2024-02-17,2,5,bye,1-0", tournament=event, partial=True)
    send_report(returned, None, ticked=True)
    accept_report(returned, None)
    assert (len(standing()), Bye.objects.count()) == (4, 1)


def test_a_withdrawn_game_that_comes_again_has_a_deadline_again():
    first = accepted(*EVENING)
    Game.objects.update(deadline_waived=True)
    withdraw_report(first, None)
    accepted(*EVENING, tournament=first.tournament)
    assert list(Game.objects.values_list("deadline_waived", flat=True)) == [False, False]


def test_reports_that_wait_from_release_one_keep_their_order():
    first = sent("2024-02-10,1,2,1-0", "2024-02-10,3,4,1-0", **NO_ROUNDS)
    part = {"tournament": first.tournament, "partial": True, **NO_ROUNDS}
    second = sent("2024-02-10,1,3,1-0", "2024-02-10,3,4,0-1", **part)
    Report.objects.update(game_ids=None, removals=[], first_sequence=None)
    assert taking_back(Report.objects.get(pk=first.pk)).difference.counts == (0, 0, 1)
    for report in (second, first):
        accept_report(report, None)
    assert standing() == [("1", "2", 2), ("1", "3", 2), ("3", "4", 0)]
