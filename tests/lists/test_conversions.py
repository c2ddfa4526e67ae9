import pytest
from django.core.management import call_command

from ratings.desk.merging import merge_players
from ratings.engine.registry import make_rules
from ratings.lists.publishing import publish
from ratings.lists.rule_change import Conversion, change_rules, outdated_conversions
from ratings.tournaments.amending import correct_result
from tests.builders import APRIL, JULY, entry, member, open_with, play


def convert(rating_list, day):
    line = Conversion(1000, 1400, 2000)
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
