from datetime import date

import pytest
from django.core.management import call_command

from ratings.base.models import Change
from ratings.engine.registry import make_rules
from ratings.lists.compute.rescaling import ConversionLine
from ratings.lists.in_force import edition_on
from ratings.lists.publish.corrections import pending_corrections
from ratings.lists.publish.drafts import compute_draft
from ratings.lists.publish.publishing import publish
from ratings.lists.settings.adjusting import withdraw_adjustment
from ratings.lists.settings.conversions import (
    end_exemption,
    outdated_conversions,
    renew_conversions,
)
from ratings.lists.settings.rule_change import cancel_rules, change_rules
from ratings.lists.settings.setup import set_list
from ratings.members.merging import merge_players, undo_merge
from ratings.tournaments.amending import correct_result
from tests.builders import APRIL, JULY, entry, member, open_with, play

pytestmark = pytest.mark.slow


def convert(rating_list, day, new=1400):
    line = ConversionLine(1000, new, 2000)
    change_rules(rating_list, make_rules("fide"), day, None, line, "New scale")


@pytest.fixture
def pair(national):
    players = member("Aerts, Ann"), member("Baert, Bo")
    open_with(national, dict.fromkeys(players, 1600))
    return players


@pytest.mark.parametrize("published", [APRIL, JULY])
def test_a_correction_carries_past_a_conversion(national, pair, published):
    game = play(*pair)
    publish(national, APRIL)
    convert(national, JULY)
    publish(national, published)
    correct_result(game, 0, 2, None)
    publish(national, APRIL, reason="Result reversed")
    publish(national, JULY)
    assert entry(national, JULY, pair[0]).rating == 1753  # 1588 + 0.4 × 412
    assert outdated_conversions(national) == []


def test_a_corrected_opening_list_carries_past_a_conversion(national, pair):
    convert(national, APRIL)
    publish(national, APRIL)
    open_with(national, {pair[0]: 1700}, reason="Mistyped")
    assert entry(national, APRIL, pair[0]).rating == 1820  # 1700 + 0.4 × 300


def test_a_merged_records_conversion_does_not_set_the_survivors_rating(national):
    ann, twin = member("Cool, Ann"), member("Cool, Anne")
    open_with(national, {ann: 2100, twin: 1200})
    convert(national, APRIL)
    merge_players(ann, twin, "One person")
    publish(national, APRIL)
    assert entry(national, APRIL, ann).rating == 2100


def test_other_rules_from_the_command_line_tell_of_the_conversion(national, pair, capsys):
    call_command("set_list", "national", "--rules", "fide")
    assert capsys.readouterr().err == ""
    convert(national, APRIL)
    call_command("set_list", "national", "--rules", "kbsb")
    assert "still converted on 2024-04-01" in capsys.readouterr().err


def drafted(rating_list):
    entries = compute_draft(rating_list).entries.order_by("player")
    return list(entries.values_list("rating", flat=True))


def withdraw(rating_list, player):
    adjustment = rating_list.adjustments.get(player=player, withdrawn=False)
    withdraw_adjustment(adjustment, None)
    return adjustment


def test_a_withdrawn_conversion_of_one_player_stays_withdrawn(national, pair):
    convert(national, APRIL)
    hers = withdraw(national, pair[0])
    Change.objects.all().delete()
    assert drafted(national) == [1600, 1760]  # 1600 + 0.4 × 400
    convert(national, APRIL, new=1500)
    assert drafted(national) == [1600, 1800]
    assert end_exemption(hers, None) and end_exemption(hers, None)
    assert drafted(national) == [1800, 1800]


def test_a_conversion_that_was_called_off_starts_afresh(national, pair):
    convert(national, APRIL)
    withdraw(national, pair[0])
    cancel_rules(national.rules.get(valid_from=APRIL), None)
    assert drafted(national) == [1600, 1600]
    convert(national, APRIL)
    assert drafted(national) == [1760, 1760]


def test_withdrawing_a_published_one_is_a_correction_of_that_player(national, pair):
    convert(national, APRIL)
    publish(national, APRIL)
    withdraw(national, pair[0])
    assert outdated_conversions(national) == []
    publish(national, APRIL, reason="Not hers")
    assert [entry(national, APRIL, each).rating for each in pair] == [1600, 1760]


def test_what_is_undone_leaves_no_correction_pending(national, pair):
    game = play(*pair)
    publish(national, APRIL)
    convert(national, JULY)
    publish(national, JULY)
    end_exemption(withdraw(national, pair[0]), None)
    convert(national, JULY, new=1500)
    change_rules(national, make_rules("fide"), JULY, None)
    convert(national, JULY)
    for scores in ((0, 2), (2, 0)):
        correct_result(game, *scores, None)
        assert renew_conversions(national, None) == 1
    assert pending_corrections(national) == []


def test_a_merge_that_is_undone_gives_each_their_own_conversion(national):
    ann, twin = member("Cool, Ann"), member("Cool, Anne")
    open_with(national, {ann: 1500, twin: 1200})
    convert(national, APRIL)
    merge_players(ann, twin, "One person")
    assert drafted(national) == [1700]
    undo_merge(twin, "Two after all")
    assert drafted(national) == [1700, 1520]


def test_a_planned_change_moves_with_the_calendar(national, pair):
    convert(national, APRIL)
    withdraw(national, pair[0])
    notes = []
    national = set_list("national", calendar="yearly", tell=notes.append)
    assert str(notes[0]) == "The change of rules for 2024-04-01 now applies from 2024-07-01."
    assert drafted(national) == [1600, 1760]
    cancel_rules(national.rules.get(valid_from=JULY), None)
    assert drafted(national) == [1600, 1600]


def test_of_two_changes_that_fall_on_one_date_the_later_holds(national, pair):
    set_list("national", rules="harkness", valid_from=date(2024, 10, 1))
    set_list("national", rules="fide", valid_from=date(2025, 1, 1))
    set_list("national", calendar="yearly")
    planned = national.rules.exclude(valid_from=None).values_list("valid_from", "rule_set")
    assert list(planned) == [(date(2025, 7, 1), "fide")]


@pytest.mark.parametrize("published", [False, True])
@pytest.mark.parametrize(("left_out", "ratings"), [(0, [1600, 1760]), (1, [1760, 1600])])
def test_a_survivor_keeps_their_own_conversion(national, pair, published, left_out, ratings):
    def listed():
        publish(national, APRIL, reason="Merged")
        entries = edition_on(national, APRIL).entries.order_by("player")
        return list(entries.values_list("rating", flat=True))

    ratings_now = listed if published else lambda: drafted(national)
    convert(national, APRIL)
    withdraw(national, pair[left_out])
    assert ratings_now() == ratings
    merge_players(*pair, "One person")
    assert ratings_now() == ratings[:1]
    undo_merge(pair[1], "Two after all")
    assert ratings_now() == ratings


def test_being_left_out_goes_with_the_rating_to_a_survivor_who_has_none(national, pair):
    newcomer = member("Baert, Bob")
    convert(national, APRIL)
    withdraw(national, pair[1])
    merge_players(newcomer, pair[1], "One person")
    assert drafted(national) == [1760, 1600]
    undo_merge(pair[1], "Two after all")
    assert drafted(national) == [1760, 1600, None]


def test_a_survivors_own_adjustment_outweighs_the_merged_records(national, pair):
    ann, twin = pair
    for player, figures in [
        (ann, {"rating": 1900}),
        (twin, {"rating": 1500}),
        (twin, {"games": 7}),
    ]:
        national.adjustments.create(player=player, date=APRIL, reason="Appeal", **figures)
    assert str(merge_players(ann, twin, "One person")).endswith("has their own: 1.")
    assert list(compute_draft(national).entries.values_list("rating", "games")) == [(1900, 7)]
    undo_merge(twin, "Two after all")
    assert drafted(national) == [1900, 1500]
