"""What release 1.0.0's page "Adding a rule set" promises. Never edit the copy of its example."""

import runpy
from dataclasses import dataclass

import numpy as np
import pytest
from django.http import QueryDict

from ratings.engine import registry
from ratings.engine.calendars import Calendar
from ratings.engine.columns import Standings
from ratings.engine.lines import Lines
from ratings.engine.options import option
from ratings.engine.rule_set import RuleSet
from ratings.lists.publish.publishing import publish
from ratings.public.calculator import CalculatorForm
from tests.builders import APRIL, entry, member, open_with, play
from tests.engine.build import period_of
from tests.lists.cases import run
from tests.paths import FILES

EXAMPLE = FILES / "club_rules_1_0_0.py.txt"
HOOKS = (
    "scoring preset_of uses_standard_ratings rates_whole_events more_games_rank_first keeps_state "
    "is_established keeps_totals credit_for admit is_junior looks_back_to bring_ratings passes_on "
    "lowest_rating"
)


@pytest.fixture
def ladder(monkeypatch):
    monkeypatch.setattr(registry, "_RULE_SETS", dict(registry._RULE_SETS))
    return registry.register(runpy.run_path(str(EXAMPLE))["Ladder"])


def test_the_example_rates_a_file(ladder, tmp_path):
    games = tmp_path / "games.csv"
    games.write_text("date,white,black,result\n2026-03-09,Ann Oak,Ben Elm,1-0\n")
    printed = run("rate", "--rules", "ladder", "--option", "stake=15", "--date", APRIL, games)
    ann, ben = (next(row for row in printed.splitlines() if n in row) for n in ("Oak", "Elm"))
    assert ",1015," in ann and ",985," in ben


def test_the_example_publishes_a_list_that_verifies(ladder, national):
    run("set_list", "national", "--rules", "ladder", "--option", "stake=15")
    ann, ben = member("Oak, Ann"), member("Elm, Ben")
    open_with(national, {ann: 1200, ben: 1100})
    play(ann, ben, 2)
    national.refresh_from_db()
    publish(national, APRIL)
    assert [entry(national, APRIL, each).rating for each in (ann, ben)] == [1215, 1085]
    assert "agree with their digests" in run("verify")


def test_the_example_needs_no_hook_for_the_calculator_or_the_lab(ladder):
    form = CalculatorForm(QueryDict("rating=1200&opponent1=1300&result1=2"), ladder())
    assert [field.name for field in form.own_fields()] == ["rating", "games"]
    assert form.is_valid()
    sheet = form.sheet(APRIL, Calendar())
    assert [str(step.message) for step in sheet.steps] == [
        "The stakes add up to +10, from 1200 to 1210."
    ]
    assert ladder().expected_score(np.array([0, 500])).tolist() == [0.5, 0.96]
    assert ladder().floor == 0


def test_options_named_cap_and_floor_override_those_hooks(ladder):
    @dataclass(frozen=True)
    class Limited(ladder):
        cap: int = option(400, "Cap")
        floor: int = option(800, "Floor")

    assert Limited().expected_score(np.array([500])).tolist() == [0.92]
    assert Limited(floor=900).floor == 900


def test_every_documented_name_is_there():
    before = Standings.build(1)
    period = period_of(before)
    documented = [
        (RuleSet, HOOKS),
        (Lines(before.rating, period.games), "player score own_rating opponent_rating counted"),
        (Lines, "leave_out of_player total show"),
        (before, "state opponents_total half_points"),
        (period.facts, "standard_rating junior"),
    ]
    missing = [n for owner, names in documented for n in names.split() if not hasattr(owner, n)]
    assert missing == []
