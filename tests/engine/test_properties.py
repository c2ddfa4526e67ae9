"""Each rule set against its plain version, and what holds for all of them."""

import math
from dataclasses import replace
from datetime import date
from decimal import Decimal

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from ratings.engine.columns import GUEST
from ratings.engine.period import open_list, rate_period
from ratings.engine.registry import make_rules, rule_set_names
from tests.engine.build import same_standings, sheets_of
from tests.engine.invented import PLAIN, invent

every_rule_set = pytest.mark.parametrize("name", PLAIN)
any_seed = given(seed=st.integers(0, 2**32))


def examples(count):
    return settings(max_examples=count, derandomize=True, deadline=None, database=None)


def test_every_rule_set_has_a_plain_version():
    assert set(PLAIN) == set(rule_set_names())


@pytest.mark.slow
@every_rule_set
@examples(80)
@any_seed
def test_the_engine_equals_the_plain_version(name, seed):
    rules, before, period = invent(name, seed)
    untouched, games = before.copy(), period.games.copy()
    after = rate_period(rules, before, period).after
    same_standings(before, untouched)
    same_standings(period.games, games)
    results = list(zip(after.rating.tolist(), after.games.tolist(), strict=True))
    assert results == PLAIN[name][0](rules, before, period)


@pytest.mark.slow
@every_rule_set
@examples(25)
@any_seed
def test_a_sheet_adds_up_to_its_entry(name, seed):
    rules, before, period = invent(name, seed)
    outcome = rate_period(rules, before, period)
    for row, sheet in enumerate(sheets_of(outcome)):
        rating = before.rating[row]
        for step in sheet.steps:
            assert "{" not in str(step.message)
            check_sum(step, sheet)
            rating = step.figures.get("rating", step.figures.get("result", rating))
            rating = 0 if step.code in ("withdrawn", "too_low") else rating
        assert rating == outcome.after.rating[row]
        assert len(sheet.lines) == sum((period.games.white == row) | (period.games.black == row))
        assert all(line.counted or line.note for line in sheet.lines)
        if name != "multiplayer" and not rules.takes_any_scoring:
            assert sum(line.counted for line in sheet.lines) == outcome.period_games[row]
        for line in sheet.lines:
            if None not in (line.expected, line.k, line.change):
                score = Decimal(line.score) / (1 if rules.scoring == "draughts" else 2)
                assert abs(line.k * (score - line.expected) - line.change) < max(
                    0.025, line.k / 10_000 + Decimal("0.015")
                )


def check_sum(step, sheet):
    lines = [line for line in sheet.lines if step.tournament in (None, line.tournament)]
    change, figures = sum(line.change or 0 for line in lines), step.figures
    if step.code in ("kbsb.sum", "multiplayer.by_table"):
        assert change == figures["change"]
    if step.code in ("fide.sum", "multiplayer.by_formula"):
        assert abs(change - figures["exact"]) < 0.02
    if step.code == "elo.day":
        day = date.fromordinal(figures["day"])
        changes = [line.change for line in lines if line.counted and line.day == day]
        assert abs(sum(changes) - figures["exact"]) <= Decimal("0.005") * (len(changes) + 2)
        assert figures["change"] == math.floor(figures["exact"] + Decimal("0.5"))
    if step.code == "glicko.sum":
        assert abs(change - figures["change"]) <= Decimal("0.005") * (len(lines) + 1)
        assert abs(figures["old"] + figures["change"] - figures["exact"]) <= Decimal("0.02")
    if step.code == "kndb.sum":
        assert abs(figures["old"] + change - figures["exact"]) < 0.02
    if step.code == "classic.sum":
        events = [each.figures["change"] for each in sheet.steps if each.code == "classic.event"]
        assert sum(events) == figures["change"]
    if "exact" in figures and "result" in figures and "change" not in figures:
        assert figures["result"] == math.floor(figures["exact"] + Decimal("0.5"))


@pytest.mark.slow
@every_rule_set
@examples(25)
@any_seed
def test_opening_a_list_that_we_made_changes_nothing(name, seed):
    rules, before, period = invent(name, seed)
    made = rate_period(rules, before, period)
    opened = open_list(rules, made.after, period)
    same_standings(opened.after, made.after)
    assert opened.rank.tolist() == made.rank.tolist()


@pytest.mark.slow
@every_rule_set
@examples(25)
@any_seed
def test_a_live_rating_needs_only_those_who_pass_on(name, seed):
    rules, before, period = invent(name, seed)
    games, passes_on = period.games, rules.passes_on(before)
    circle = {0}
    for _ in range(len(before)):
        rows = np.isin(games.white, list(circle)) | np.isin(games.black, list(circle))
        if rules.needs_whole_field:
            rows = np.isin(games.event, games.event[rows])
        met = {*games.white[rows], *games.black[rows]} - {GUEST}
        circle |= {player for player in met if passes_on[player]}
    live = rate_period(rules, before, replace(period, games=games.take(rows)))
    assert live.after.rating[0] == rate_period(rules, before, period).after.rating[0]


@every_rule_set
@examples(20)
@given(earlier=st.sampled_from(list(PLAIN)), seed=st.integers(0, 2**32))
def test_ratings_carry_over_from_any_other_rule_set(name, earlier, seed):
    old_rules, before, period = invent(earlier, seed)
    before, rules = rate_period(old_rules, before, period).after, make_rules(name)
    later = replace(period, date=date(2026, 7, 1), previous_date=period.date, new_rules=True)
    outcome = rate_period(rules, before, later)
    after = outcome.after
    idle = (outcome.period_games == 0) & (before.rating >= 1400)
    assert after.rating[idle].tolist() == before.rating[idle].tolist()
    assert (after.games[idle] >= before.games[idle]).all()
    assert after.rating_class.tolist() == rules.classes.of(after.rating).tolist()
    assert (after.half_points <= 2 * after.games).all()
    assert (after.opponents_total <= 3000 * after.games).all()
