from datetime import UTC, date, datetime

import pytest
import time_machine
from django.db import transaction
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from ratings.lists.publish.publishing import publish
from ratings.reports.accepting import accept_report
from ratings.reports.previewing import preview
from ratings.reports.returning import return_report
from ratings.reports.sending import send_report
from ratings.reports.withdrawing import withdraw_report
from ratings.tournaments.amending import correct_result, link_guest, move_games
from ratings.tournaments.models import Bye, Category, Game, Participant, Report
from ratings.tournaments.voiding import void_games
from tests.builders import APRIL, member
from tests.reports.sending import (
    EVENING,
    ROUND_TWO,
    accepted,
    draft,
    organiser,
    standing,
    texts,
)

pytestmark = pytest.mark.usefixtures("members")
EARLY, LATE = datetime(2024, 2, 20, tzinfo=UTC), datetime(2024, 3, 31, 12, tzinfo=UTC)


def receipts():
    return dict(Game.objects.order_by("pk").values_list("pk", "received_at"))


def test_the_difference_is_shown_and_games_keep_key_and_first_receipt():
    with time_machine.travel(EARLY, tick=False):
        first = accepted(*EVENING, ROUND_TWO[0])
    before = receipts()
    with time_machine.travel(LATE, tick=False):
        second = draft(
            EVENING[0], "2024-02-10,1,3,4,0-1", ROUND_TWO[1], tournament=first.tournament
        )
        difference = preview(second).difference
        accept_report(second, None)
    (corrected,), (added,), (dropped,) = difference.corrected, difference.added, difference.removed
    assert (corrected.old.white_score, corrected.new.white_score, corrected.line) == (1, 0, 3)
    assert (added.new.white, dropped.old.white) == ("Dumoulin, Ward", "Brouwels, Karel")
    assert difference.unchanged == 1
    assert standing() == [("1", "2", 2), ("3", "4", 0), ("4", "1", 2)]
    assert list(receipts().values()) == [EARLY, EARLY, EARLY, LATE]
    assert before.items() <= receipts().items()
    assert Report.objects.get(pk=first.pk).state == "replaced"


@pytest.mark.parametrize(
    "mended",
    [
        "2024-02-10,1,1,5,1-0",
        "2024-02-11,1,1,2,1-0",
        "2024-02-10,1,2,1,0-1",
        "2024-02-10,3,1,2,1-0",
    ],
)
def test_a_mended_opponent_date_colour_or_round_is_the_same_game(mended):
    first = accepted(*EVENING)
    keys = list(receipts())
    second = draft(mended, EVENING[1], tournament=first.tournament)
    assert len(preview(second).difference.corrected) == 1
    accept_report(second, None)
    assert list(Game.objects.valid().order_by("pk").values_list("pk", flat=True)) == keys


def test_first_receipt_holds_through_a_returned_version():
    ann = organiser("ann")
    with time_machine.travel(EARLY, tick=False):
        first = draft("2024-02-10,1,1,2,0-1", "2024-02-10,1,3,Ann Visitor,1-0", sender=ann)
        send_report(first, ann)
        return_report(first, "Board 1 is the wrong way round.", None)
    with time_machine.travel(LATE, tick=False):
        second = draft(EVENING[0], "2024-02-10,1,3,Ann Visitor,1-0", ROUND_TWO[0], sender=ann)
        assert second.tournament == first.tournament
        assert preview(second).outlooks[0].dates == [APRIL, date(2024, 7, 1)]
        accept_report(second, None)
    assert list(receipts().values()) == [EARLY, EARLY, LATE]


def test_a_season_sent_in_parts_and_then_whole():
    first = accepted(*EVENING, "2024-02-10,1,5,bye,1-0")
    accepted(*ROUND_TWO, "2024-02-17,2,5,bye,1-0", tournament=first.tournament, partial=True)
    first.tournament.refresh_from_db()
    assert (first.tournament.end, Bye.objects.count()) == (date(2024, 2, 17), 2)
    keys = list(receipts())
    accepted(*EVENING, *ROUND_TWO, "2024-02-24,3,1,3,1-0", tournament=first.tournament)
    assert list(receipts())[:4] == keys
    assert (len(standing()), Participant.objects.count(), Bye.objects.count()) == (5, 5, 0)


def test_a_part_corrects_its_round_and_withdrawing_it_spares_the_others():
    first = accepted(*EVENING)
    part = accepted("2024-02-10,1,1,2,0-1", *ROUND_TWO, tournament=first.tournament, partial=True)
    assert [score for _, _, score in standing()] == [0, 1, 0, 2]
    withdraw_report(part, None)
    assert standing() == [("1", "2", 2), ("3", "4", 1)]


def test_parts_that_all_call_their_round_the_first_are_separate_games():
    first = accepted(EVENING[0])
    accepted("2024-03-10,1,1,2,1-0", tournament=first.tournament, partial=True)
    assert len(standing()) == 2


def test_the_tables_of_parts_stay_apart():
    placings = {"header": "date,game,player,place"}
    first = accepted("2024-02-10,1,1,1", "2024-02-10,1,2,2", **placings)
    rows = ("2024-02-17,1,1,1", "2024-02-17,1,2,2")
    accepted(*rows, tournament=first.tournament, partial=True, **placings)
    assert sorted(Game.objects.values_list("table", flat=True)) == [1, 2]


def test_a_board_games_difference_is_told_by_table():
    def game(number, *players):
        return [f"2024-02-10,{number},{who},{place}" for place, who in enumerate(players, 1)]

    placings = {"header": "date,game,player,place"}
    first = accepted(*game(1, 1, 2, 3), *game(2, 4, 1, "Gust Gast"), **placings)
    rows = (*game(1, 2, 1, 3), *game(2, 4, 1, "Gust Gast"), *game(3, 3, 4))
    difference = preview(draft(*rows, tournament=first.tournament, **placings)).difference
    assert (len(difference.added), difference.unchanged, difference.removed) == (1, 1, [])
    [change] = difference.corrected
    one, two, three = (name for _, name in change.old.places)
    assert change.new.places == ((1, two), (2, one), (3, three))

    difference = preview(draft(*rows[3:6], tournament=first.tournament, **placings)).difference
    assert [len(each.old.places) for each in difference.removed] == [3]
    assert (difference.count, difference.unchanged) == (1, 1)


def test_a_correction_of_rated_games_counts_for_no_new_date(national):
    first = accepted(*EVENING)
    Game.objects.update(deadline_waived=True)
    publish(national, APRIL)
    corrected = draft("2024-02-10,1,1,2,0-1", EVENING[1], tournament=first.tournament)
    assert preview(corrected).outlooks == []


def test_games_from_before_a_lists_first_day_get_no_date_or_estimate(national):
    national.games_from = date(2024, 2, 15)
    national.save()
    found = preview(draft(*EVENING))
    assert found.outlooks == []
    assert "before 2024-02-15, which National does not rate: 2." in texts(found.warnings)


def test_an_older_version_does_not_drop_a_later_part():
    first = accepted(EVENING[0])
    whole = draft(*EVENING, tournament=first.tournament)
    send_report(whole, None)
    accepted(*ROUND_TWO, tournament=first.tournament, partial=True)
    accept_report(whole, None)
    assert len(standing()) == 4


def test_a_dropped_game_comes_back_under_its_key():
    first = accepted(*EVENING)
    accepted(EVENING[0], tournament=first.tournament)
    accepted(*EVENING, tournament=first.tournament)
    assert Game.objects.count() == len(standing()) == 2


def test_an_unchanged_version_is_refused_and_an_undated_one_keeps_the_days():
    first = accepted(*EVENING, *ROUND_TWO)
    same = draft(*EVENING, *ROUND_TWO, tournament=first.tournament)
    assert "nothing new" in texts(preview(same).errors)
    rows = ("1,1,2,0-1", "1,3,4,1/2-1/2", "2,2,3,0-1", "2,4,1,1-0")
    header = "round,white,black,result"
    accepted(*rows, header=header, tournament=first.tournament, end=date(2024, 2, 17))
    assert [game.day.day for game in Game.objects.order_by("pk")] == [10, 10, 17, 17]


def test_what_staff_did_outlasts_a_new_version(members):
    first = accepted(*EVENING, ROUND_TWO[0])
    one, two, three = Game.objects.order_by("pk")
    void_games([one], "Arranged", None)
    move_games([two], members[3], members[4], None)
    correct_result(three, 1, 1, None)
    second = draft(*EVENING, *ROUND_TWO, tournament=first.tournament)
    found = preview(second)
    assert (found.difference.count, len(found.notes)) == (1, 2)
    accept_report(second, None)
    accepted(*EVENING, ROUND_TWO[0], "2024-02-17,2,4,1,0-1", tournament=first.tournament)
    assert standing() == [("3", "5", 1), ("2", "3", 1), ("4", "1", 0)]


def test_a_version_that_agrees_with_staff_or_overrules_them(members):
    first = accepted(*EVENING)
    one, two = Game.objects.order_by("pk")
    correct_result(one, 1, 1, None)
    move_games([two], members[3], members[4], None)
    second = draft("2024-02-10,1,1,2,0-1", "2024-02-10,1,3,5,1/2-1/2", tournament=first.tournament)
    assert "changes again: 1." in texts(preview(second).warnings)
    accept_report(second, None)
    assert standing() == [("1", "2", 0), ("3", "5", 1)]
    assert list(Game.objects.values_list("as_reported", flat=True)) == [None, None]


def test_a_guest_who_is_linked_stays_linked(members):
    first = accepted("2024-02-10,1,1,Mimi Visitor,1-0")
    assert link_guest(Participant.objects.get(player=None), members[4], None)
    accepted("2024-02-10,1,1,Mimi Visitor,0-1", tournament=first.tournament)
    assert standing() == [("1", "5", 0)]


def test_a_guest_who_has_joined_is_linked_by_sending_again():
    first = accepted("2024-02-10,1,1,Ann Visitor,1-0")
    member("Visitor, Ann", "6")
    accepted("2024-02-10,1,1,Ann Visitor,1-0", tournament=first.tournament)
    assert (standing(), Game.objects.count()) == ([("1", "6", 2)], 1)


def test_an_erased_name_does_not_come_back(members):
    first = accepted("2024-02-10,1,1,Karel Brouwels,1-0")
    members[1].name, members[1].erased = "", True
    members[1].save()
    Participant.objects.update(name="", name_key="")
    accepted("2024-02-10,1,1,Karel Brouwels,0-1", tournament=first.tournament)
    assert standing() == [("1", "2", 0)]
    assert not Participant.objects.exclude(name="").exists()


def test_changing_rated_games_warns_and_their_category_is_fixed(national):
    with time_machine.travel(EARLY):
        first = accepted(*EVENING)
    publish(national, APRIL)
    second = draft("2024-02-10,1,1,2,0-1", EVENING[1], tournament=first.tournament)
    assert "rated already: 1." in texts(preview(second).warnings)
    rapid = Category.objects.create(slug="rapid", name="Rapid")
    third = draft(*EVENING, tournament=first.tournament, category=rapid)
    assert "Choose that category" in texts(preview(third).errors)


SIDES = st.sampled_from(["1", "2", "3", "Ann Visitor"])
GAMES = st.tuples(
    st.sampled_from([10, 17]), st.sampled_from(["", 1, 2]), SIDES, SIDES, st.booleans()
)
VERSIONS = st.lists(GAMES.filter(lambda game: game[2] != game[3]), min_size=1, max_size=5)


@pytest.mark.slow
@settings(max_examples=15, derandomize=True, deadline=None, suppress_health_check=list(HealthCheck))
@given(st.lists(VERSIONS, min_size=2, max_size=3))
def test_any_run_of_whole_versions_ends_at_the_last_one(versions):
    with transaction.atomic():
        tournament = None
        for games in versions:
            rows = (
                f"2024-02-{d},{r},{w},{b},{'1-0' if won else '0-1'}" for d, r, w, b, won in games
            )
            report = draft(*rows, tournament=tournament, partial=False)
            if preview(report).has_news:
                accept_report(report, None)
            tournament = report.tournament
        assert sorted(standing()) == sorted((w, b, 2 * won) for _, _, w, b, won in versions[-1])
        transaction.set_rollback(True)
