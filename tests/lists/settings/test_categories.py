"""Which games a list rates, and how their results are written, as its rules change."""

from datetime import date

import pytest
from django.core.management import call_command

from ratings.engine.registry import make_rules
from ratings.lists.models import RatingList
from ratings.lists.publish.publishing import publish
from ratings.lists.settings.rule_change import cancel_rules, change_rules
from ratings.lists.settings.setup import set_list
from ratings.tournaments.models import Category
from tests.builders import APRIL, JULY, OCTOBER, entry, member, open_with, play, tournament

DRAUGHTS = make_rules("kndb-v3")


def scoring():
    return Category.objects.get(slug="standard").scoring


@pytest.fixture
def ann(national):
    player = member("Aerts, Ann")
    open_with(national, {player: 1600})
    return player


@pytest.mark.parametrize("day", [JULY, OCTOBER])
def test_planning_draughts_and_calling_it_off_changes_no_crosstable(client, national, ann, day):
    event = play(ann, 1600).tournament
    publish(national, APRIL)
    before = client.get(f"/tournaments/{event.pk}/").context["scoring"]
    change_rules(national, DRAUGHTS, day, None)
    planned = client.get(f"/tournaments/{event.pk}/").context["scoring"]
    cancel_rules(national.rules.get(valid_from=day), None)
    assert (before, planned, scoring()) == ("chess", "chess", "chess")


def test_the_scoring_changes_with_the_first_list_under_the_new_rules(national, ann):
    publish(national, APRIL)
    change_rules(national, DRAUGHTS, OCTOBER, None)
    publish(national, JULY)
    assert scoring() == "chess"
    publish(national, OCTOBER)
    assert scoring() == "draughts"


def test_rules_for_the_first_period_hold_at_once_until_they_are_called_off(national, ann):
    change_rules(national, DRAUGHTS, APRIL, None)
    assert scoring() == "draughts"
    cancel_rules(national.rules.get(valid_from=APRIL), None)
    assert scoring() == "chess"


def test_calling_rapid_rules_off_takes_their_standard_list_with_it(national, ann):
    rapid = set_list("rapid", category="rapid")
    open_with(rapid, {ann: 1600})
    change_rules(rapid, make_rules("fide", {"time_control": "rapid"}), APRIL, None)
    assert rapid.standard_list == national
    cancel_rules(rapid.rules.get(valid_from=APRIL), None)
    assert RatingList.objects.get(slug="rapid").standard_list is None


def test_a_fide_blitz_list_rates_the_blitz_games(national, ann):
    call_command("set_list", "quick", "--rules", "fide", "--option", "time_control=blitz")
    quick, day = RatingList.objects.get(slug="quick"), date(2024, 1, 10)
    open_with(quick, {ann: 1600})
    play(ann, 1600, 0, day)
    play(ann, 1600, 2, day, tournament("Blitz", day, category="blitz"))
    publish(quick, date(2024, 2, 1))
    assert entry(quick, date(2024, 2, 1), ann).rating == 1610
    assert quick.standard_list == national


def test_a_new_list_follows_a_time_control_that_is_chosen_afterwards(national, capsys):
    set_list("quick", rules="fide")
    call_command("set_list", "quick", "--option", "time_control=rapid")
    assert "It rates the games of the category Rapid." in capsys.readouterr().err
    assert set_list("quick", options={"time_control": "blitz"}).category_id == "blitz"


def test_a_list_keeps_a_category_that_was_given_or_that_only_it_rates(national):
    blitz = {"rules": "fide", "options": {"time_control": "blitz"}}
    assert set_list("national", **blitz).category_id == "standard"
    assert set_list("both", category="standard", **blitz).category_id == "standard"
    set_list("youth", category="youth")
    assert set_list("youth", **blitz).category_id == "youth"
