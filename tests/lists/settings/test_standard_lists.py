from datetime import date
from io import StringIO

import pytest
import time_machine
from django.core.management import CommandError, call_command

from ratings.lists.models import RatingList
from ratings.lists.publish.due import run_due
from ratings.lists.publish.publishing import publish
from ratings.lists.settings.setup import set_list
from tests.builders import OPENING, entry, member, open_with, play, tournament

FEBRUARY, DAY = date(2024, 2, 1), date(2024, 1, 10)
RAPID = ("rapid", "--rules", "fide", "--option", "time_control=rapid", "--category", "rapid")


def run(*arguments):
    told = StringIO()
    call_command("set_list", *arguments, stdout=StringIO(), stderr=told)
    return RatingList.objects.get(slug=arguments[0]), told.getvalue()


def test_a_new_rapid_list_uses_the_standard_ratings(national):
    """Equal ratings: the newcomer to rapid wins 40 × ½, and the other loses 20 × ½."""
    ann, bob = member("Aerts, Ann", "1"), member("Baert, Bob", "2")
    open_with(national, {ann: 1795, bob: 1795})
    rapid, told = run(*RAPID)
    assert "plays with their rating on national" in told
    open_with(rapid, {bob: 1795})
    play(ann, bob, 2, DAY, tournament("Rapid", DAY, category="rapid"))
    publish(rapid, FEBRUARY)
    assert [entry(rapid, FEBRUARY, each).rating for each in (ann, bob)] == [1815, 1785]


def test_a_list_under_the_same_rules_is_preferred_once_the_time_control_is_chosen(national):
    fide = set_list("fide", rules="fide")
    assert set_list("blitz", rules="fide", category="blitz").standard_list is None
    assert set_list("blitz", options={"time_control": "blitz"}).standard_list == fide


def test_a_choice_of_none_outlasts_other_changes(national):
    rapid, told = run(*RAPID, "--standard-list", "")
    assert rapid.standard_list is None and "--standard-list" in told
    assert run("rapid", "--option", "floor=1300")[0].standard_list is None
    assert run("rapid", "--standard-list", "national")[0].standard_list == national


def test_lists_cannot_fall_back_on_each_other(national):
    run(*RAPID)
    with pytest.raises(CommandError, match="cannot itself fall back"):
        run("national", "--standard-list", "rapid", "--name", "Other")
    assert RatingList.objects.get(slug="national").name == "National"


def test_a_standard_list_that_was_never_used_holds_nothing_up(national):
    RatingList.objects.update(automatic_from=OPENING, needs_approval=True)
    rapid, _ = run(*RAPID)
    ann = member("Aerts, Ann")
    open_with(rapid, {ann: 1800}, day=date(2024, 5, 1))
    RatingList.objects.update(automatic_from=OPENING)
    play(ann, 1800, 2, date(2024, 5, 9), tournament("Rapid", date(2024, 5, 9), category="rapid"))
    play(ann, 1800, 2, DAY)
    with time_machine.travel("2024-06-01 12:00:00Z"):
        assert "Published Rapid of 2024-06-01" in " ".join(map(str, run_due("rapid")))
