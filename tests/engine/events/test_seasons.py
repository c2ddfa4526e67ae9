"""What holds for both rule sets that go event by event, over seeded seasons."""

from dataclasses import replace
from datetime import timedelta
from decimal import Decimal, localcontext
from itertools import pairwise

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from ratings.engine.columns import MILLION
from ratings.engine.events.millionths import WIN, expected
from ratings.engine.period import rate_period
from tests.engine.build import same_standings, sheets_of
from tests.engine.events.seasons import FIRST, LAST, Season
from tests.engine.plain import icu, uschess

pytestmark = pytest.mark.slow
both = pytest.mark.parametrize("name", ["uschess", "icu"])


def seeds(count):
    examples = settings(max_examples=count, derandomize=True, deadline=None, database=None)
    return lambda test: examples(given(seed=st.integers(0, 2**32))(test))


@seeds(100)
def test_uschess_equals_its_plain_twin_to_a_ten_thousandth(seed):
    season = Season("uschess", seed)
    after = rate_period(season.rules, season.before, season.period()).after
    twins = uschess.careers(season.rules, season.before, season.period())
    assert after.games.tolist() == [twin.games for twin in twins]
    exact = after.rating + after.rating_fraction / MILLION
    assert exact.tolist() == pytest.approx([twin.rating for twin in twins], abs=1e-4)


@seeds(150)
def test_icu_equals_its_plain_twin(seed):
    season = Season("icu", seed)
    after = rate_period(season.rules, season.before, season.period()).after
    results = list(zip(after.rating.tolist(), after.games.tolist(), strict=True))
    assert results == icu.rate(season.rules, season.before, season.period())


@both
@seeds(30)
def test_weekly_lists_end_where_one_list_does(name, seed):
    season = Season(name, seed)
    standings = season.before
    for days in pairwise([*(FIRST + timedelta(days) for days in range(0, 60, 7)), LAST]):
        standings = rate_period(season.rules, standings, season.period(*days)).after
    same_standings(standings, rate_period(season.rules, season.before, season.period()).after)


@seeds(15)
def test_uschess_does_not_depend_on_the_order_of_summing(seed):
    season = Season("uschess", seed)
    period = season.period()
    games = period.games.take(np.random.default_rng(seed).permutation(len(period.games)))
    shuffled = rate_period(season.rules, season.before, replace(period, games=games))
    same_standings(shuffled.after, rate_period(season.rules, season.before, period).after)


@both
@seeds(40)
def test_the_sums_on_a_sheet_are_right_as_printed(name, seed):
    season = Season(name, seed)
    outcome = rate_period(season.rules, season.before, season.period())
    for row, sheet in enumerate(sheets_of(outcome)):
        known, rating = {}, season.before.rating[row]
        for step in sheet.steps:
            known |= {name: float(figure) for name, figure in step.figures.items()}
            lines = [each for each in sheet.lines if each.tournament == step.tournament]
            if step.code == "uschess.k":
                known["bonus"] = 0
            for formula, figure, slack in SUMS.get(step.code, []):
                assert formula(Figures(known, lines)) == pytest.approx(known[figure], abs=slack)
            rating = step.figures.get("rating", step.figures.get("result", rating))
        assert rating == outcome.after.rating[row]


class Figures:
    def __init__(self, figures, lines):
        vars(self).update(figures, lines=[line for line in lines if line.counted])


CHANGE = [
    (lambda f: f.k * (f.points - f.expected), "gain", 0.06),
    (lambda f: float(sum(line.expected for line in f.lines)), "expected", 0.0005),
    (lambda f: float(sum(line.change for line in f.lines)), "gain", 0.05),
]
PERFORMANCE = [(lambda f: (f.total + 400 * f.lead) / f.games, "exact", 0.02)]
SUMS = {
    "uschess.k": [(lambda f: f.numerator / (f.weight + f.games), "full_k", 0.07)],
    "uschess.change": CHANGE,
    "uschess.bonus": [(lambda f: f.gain - f.b * f.root**0.5, "bonus", 0.02)],
    "uschess.sum": [(lambda f: f.before + f.gain + f.bonus, "exact", 0.03)],
    "uschess.special": [
        (
            lambda f: (f.weight * f.worth + f.total + 400 * f.lead) / (f.weight + f.games),
            "exact",
            0.02,
        )
    ],
    "uschess.special_first": PERFORMANCE,
    "icu.sum": [*CHANGE, (lambda f: f.old + f.gain, "exact", 0.02)],
    "icu.sum_with_bonus": [*CHANGE, (lambda f: f.old + f.gain + f.bonus, "exact", 0.02)],
    "icu.performance": PERFORMANCE,
    "icu.provisional": [
        (
            lambda f: (f.earlier * f.old + f.total + 400 * f.lead) / (f.earlier + f.games),
            "exact",
            0.02,
        )
    ],
}


def test_the_curve_is_right_to_twelve_places_and_symmetric():
    gaps = np.append(np.random.default_rng(1).integers(0, 3000 * MILLION, 300), [0, 10**10])
    with localcontext(prec=30):
        true = [WIN / (1 + 10 ** (Decimal(-gap) / 400 / MILLION)) for gap in gaps.tolist()]
    assert max(abs(a - b) for a, b in zip(true, expected(gaps).tolist(), strict=True)) < 1
    assert (expected(gaps) + expected(-gaps) == WIN).all()
