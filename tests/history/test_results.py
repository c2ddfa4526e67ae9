import pytest

from ratings.history.removing import remove_past_date
from ratings.lists.models import PastGame, PastList, RatedGame
from ratings.lists.periods import games_before_opening, unrated_games
from ratings.lists.publish.corrections import pending_corrections
from ratings.lists.publish.missed_games import EVERY_GAME, rate_missed_games
from ratings.lists.publish.publishing import publish
from ratings.lists.settings.setup import set_list
from ratings.reports.importing import Import
from ratings.reports.withdrawing import withdraw_report
from ratings.tournaments.amending import correct_result, move_games
from ratings.tournaments.models import Game, Report, Tournament
from ratings.tournaments.voiding import void_games
from ratings.words import Refusal
from tests.builders import APRIL, open_with
from tests.history.old_files import (
    LOTTE,
    SPRING,
    SUMMER,
    figures,
    move_in,
    old_games,
    old_list,
    results,
)

FIRST, SECOND, THIRD = "2023-02-01,1,2,1-0", "2023-02-08,3,1,0-1", "2023-02-15,2,3,1/2"
ALL_THREE = [("1", "2", 2), ("3", "1", 0), ("2", "3", 1)]
pytestmark = pytest.mark.usefixtures("members")


def report(*games, event="Cup of the winter", **options):
    file = old_games("report.csv", *games, event=event)
    return Import(lambda message: None, accept=True, **options).run([file])[0]


def test_games_that_were_rated_twice_stay_twice(national):
    twice = old_games(SPRING, FIRST, FIRST)
    move_in(national, twice, old_games("more-202304.csv", FIRST, event="Entered again"))
    move_in(national, old_games(SUMMER, FIRST))
    assert results() == [("1", "2", 2)] * 4
    assert not move_in(national, twice, ("copy-202304.csv", twice[1])).changes


def test_a_changed_file_replaces_only_its_own_games(national):
    league = old_games("league-202304.csv", THIRD, event="League")
    move_in(national, old_games(SPRING, FIRST, SECOND), league, old_list(SPRING, {LOTTE: 1500}))
    ids = list(Game.objects.order_by("day").values_list("pk", "tournament"))

    (line,) = move_in(national, old_games(SPRING, FIRST, "2023-02-08,3,4,1-0")).lines
    assert "It replaces games-2023-04-01.csv. Added: 1. Removed: 1." in str(line.what)
    assert results() == [("1", "2", 2), ("3", "4", 2), ("2", "3", 1)]
    first, second, third = Game.objects.order_by("day").values_list("pk", "tournament")
    assert (first, second[1], third) == (ids[0], ids[1][1], ids[2])
    assert figures(SPRING, "period_games") == [("1", 1)]
    assert not move_in(national, league).changes

    move_in(national, old_games(SPRING, SECOND, event="Another"))
    assert sorted(Tournament.objects.values_list("name", flat=True)) == ["Another", "League"]


def test_a_new_version_under_another_name_replaces_too(national):
    move_in(national, old_games(SPRING, FIRST, SECOND, "2023-02-15,2,3,1-0"))
    move_in(national, old_games("202304 (corrected).csv", FIRST, SECOND, THIRD, event="Cup"))
    assert results() == ALL_THREE
    assert [file.name for file in PastList.objects.get().files.all()] == ["202304 (corrected).csv"]


def test_a_part_of_a_stored_file_is_not_doubled_and_comes_back_when_that_loses_it(national):
    part = old_games("round 1 202304.csv", FIRST)
    move_in(national, old_games(SPRING, FIRST, SECOND, THIRD))
    move_in(national, part)
    assert results() == ALL_THREE
    assert not move_in(national, part).changes
    move_in(national, old_games(SPRING, SECOND, THIRD), part)
    assert results() == ALL_THREE


def test_staffs_changes_touch_no_list_and_outlive_a_new_version(national, members):
    publish(national, APRIL)
    move_in(national, old_games(SPRING, FIRST, SECOND, THIRD))
    first, second, third = Game.objects.order_by("day")
    void_games([first], "Never played", None)
    correct_result(second, 2, 0, None)
    move_games([third], members[1], members[4], None)
    assert pending_corrections(national) == []

    for extra in ("2023-02-22,4,5,1-0", "2023-02-22,4,1,1-0"):
        move_in(national, old_games(SPRING, FIRST, SECOND, THIRD, extra))
    assert results() == [("1", "2", 2), ("3", "1", 2), ("5", "3", 1), ("4", "1", 2)]
    assert Game.objects.get(pk=first.pk).void_reason == "Never played"
    notes = move_in(national, old_games(SPRING, SECOND, THIRD)).notes
    assert "changed by staff, or disputed: 1." in str(notes[0])


def test_a_report_of_past_games_is_recognised(national):
    move_in(national, old_games(SPRING, FIRST, SECOND, THIRD))
    with pytest.raises(Refusal, match="already on record, in “Winter cup”"):
        report(FIRST, SECOND, THIRD)
    with pytest.raises(Refusal, match="none can be replaced"):
        report(FIRST, event="Winter cup", replace=True)
    assert results() == ALL_THREE


def test_games_that_a_report_left_out_wait_again_when_their_date_is_removed(national):
    move_in(national, old_games(SPRING, FIRST, SECOND, THIRD))
    report(FIRST, SECOND, THIRD, "2023-02-22,4,5,1-0")
    remove_past_date(national, SPRING, None)
    assert results() == [("4", "5", 2)]
    assert Report.objects.get(state=Report.State.WAITING).game_count == 3


def test_games_from_a_report_are_not_doubled(national):
    sent = report(FIRST, "2023-02-08,3,1,1-0", "2023-02-09,John Smith,4,1-0")
    file = old_games(SPRING, FIRST, FIRST, SECOND, "2023-02-09,Guest 12,4,1-0")
    outcome = move_in(national, file)
    assert "another result, which stays: 1." in str(outcome.notes[0])
    assert results() == [("1", "2", 2), ("1", "2", 2), ("3", "1", 2), ("John Smith", "4", 2)]
    assert not games_before_opening(national)

    remove_past_date(national, SPRING, None)
    assert (len(results()), games_before_opening(national).count()) == (3, 3)

    move_in(national, file)
    withdraw_report(sent, None)
    assert results() == [("1", "2", 2), ("1", "2", 2), ("3", "1", 2), ("John Smith", "4", 2)]
    assert move_in(national, file).games == 3
    assert results() == [("1", "2", 2), ("1", "2", 2), ("3", "1", 0), ("Guest 12", "4", 2)]


def test_history_keeps_the_games_of_a_report_that_is_withdrawn(national):
    sent = report(FIRST, SECOND, THIRD, "2023-02-22,4,5,1-0")
    move_in(national, old_games(SPRING, FIRST, SECOND, THIRD))
    withdraw_report(sent, None)
    assert results() == ALL_THREE
    assert PastGame.objects.filter(game__dropped=False).count() == 3
    assert not unrated_games(set_list("other", rules="kbsb", category="standard"))
    with pytest.raises(Refusal, match="already on record"):
        report(FIRST, SECOND, THIRD)
    remove_past_date(national, SPRING, None)
    assert results() == []


def test_history_keeps_a_game_that_a_new_version_of_a_report_lacks(national):
    report(FIRST, SECOND, THIRD)
    move_in(national, old_games(SPRING, FIRST, SECOND, THIRD))
    shorter = report(FIRST, SECOND, replace=True)
    assert results() == ALL_THREE
    with pytest.raises(Refusal, match="would count twice"):
        withdraw_report(shorter, None)


def test_games_stay_the_same_records_when_a_new_file_adds_their_ratings(national):
    move_in(national, old_games(SPRING, FIRST))
    game = Game.objects.get()
    table = f"date,white,black,result,tournament,black_rating\n{FIRST},Winter cup,1750"
    assert move_in(national, (f"games-{SPRING}.csv", table.encode())).games == 0
    assert list(Game.objects.values_list("pk", "black_rating")) == [(game.pk, 1750)]


def test_a_game_that_was_rated_here_stays_rated(national):
    report(FIRST)
    rate_missed_games(national, EVERY_GAME, None)
    publish(national, APRIL)
    assert "has rated too" in str(move_in(national, old_games(SPRING, FIRST)).notes[0])
    assert (RatedGame.objects.count(), pending_corrections(national)) == (1, [])


def test_another_list_of_the_category_neither_rates_nor_doubles_them(national, members):
    other = set_list("other", rules="kbsb", category="standard")
    move_in(national, old_games(SPRING, FIRST, SECOND))
    assert not unrated_games(other)
    open_with(other, {members[0]: 1500})
    move_in(other, old_games(SUMMER, SECOND, THIRD))
    assert (results(), PastGame.objects.count()) == (ALL_THREE, 4)
    remove_past_date(national, SPRING, None)
    assert results() == ALL_THREE[1:]


def test_a_game_of_many_players_counts_once(members):
    league = set_list("league", rules="multiplayer")
    open_with(league, {members[0]: 1500})
    rows = "".join(f"2023-02-01,1,{player},{player}\n" for player in (1, 2, 3))
    file = ("202304.csv", f"date,game,player,place\n{rows}".encode())
    assert move_in(league, file, old_list(SPRING, {LOTTE: 1500})).games == 1
    assert figures(SPRING, "period_games") == [("1", 1)]
    assert PastList.objects.get().totals["games"] == 1
