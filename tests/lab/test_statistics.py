from datetime import date

import numpy as np
import pytest

from ratings.engine.registry import make_rules
from ratings.lab.curves import expected_score, points_per_logit
from ratings.lab.document import plain
from ratings.lab.drift import drift
from ratings.lab.predicting import Forecasts
from ratings.lab.studies.prediction import verdicts


@pytest.mark.parametrize(
    ("rules", "difference", "expected"),
    [
        ("kbsb", 200, 0.76),
        ("kbsb", -700, 0.08),
        ("fide", 100, 0.64),
        ("harkness", 200, 0.70),
        ("harkness", 900, 0.99),
        ("kndb-v3", 200, 0.758),
        ("multiplayer", 70, 10 / 16),
    ],
)
def test_each_rule_set_predicts_with_its_own_curve(rules, difference, expected):
    [score] = expected_score(make_rules(rules), np.array([difference]))
    assert score == pytest.approx(expected, abs=5e-4)


def test_the_fit_uses_the_scale_of_the_rules():
    assert points_per_logit(make_rules("kbsb")) == pytest.approx(400 / np.log(10), rel=0.02)


def test_the_interval_allows_for_games_of_a_tournament_going_together():
    random, missed = np.random.default_rng(0), 0
    tournament = np.repeat(np.arange(12), 50)
    forecasts = Forecasts(tournament, np.zeros(600), np.zeros((2, 600)))
    for _ in range(100):
        no_true_difference = random.normal(size=12)[tournament] + random.normal(size=600)
        missed += bool(forecasts.interval(no_true_difference).sign)
    assert 1 <= missed <= 10


@pytest.mark.parametrize("sizes", [[50] * 9, [1000] + [5] * 20])
def test_few_tournaments_give_no_interval(sizes):
    tournament = np.repeat(np.arange(len(sizes)), sizes)
    forecasts = Forecasts(tournament, tournament * 0, np.zeros((2, len(tournament))))
    assert forecasts.interval(np.ones(len(tournament))) is None


def test_the_verdicts_in_words():
    # White always wins. The second is surer in six tournaments, and less sure in the other six.
    tournament = np.repeat(np.arange(12), 10)
    by_turns = np.where(tournament % 2, 0.65, 0.56)
    expected = np.array(np.broadcast_arrays(0.6, by_turns, by_turns + 0.2, by_turns - 0.2))
    said = verdicts(Forecasts(tournament, np.ones(120), expected), [*map(plain, "ABCD")])
    assert [*map(str, said)] == [
        "The difference between “B” and “A” is too small to tell.",
        "“C” predicts better than “A”.",
        "“D” predicts worse than “A”.",
    ]


def test_calibration_looks_from_the_favourites_side():
    expected, score = np.repeat([0.76, 0.24], 10), np.repeat([1, 0.5], 10)
    [band] = Forecasts(np.zeros(20), score, expected[None]).calibration(0)
    assert band == pytest.approx((20, 0.76, 0.75))


def test_drift_is_told_from_wandering():
    years = [date(year, 1, 1) for year in range(2020, 2025)]
    # Steps of 9, 11, 9, 11: a mean of 10, a standard error of 0.577, and t = 3.182.
    assert drift(years, [0, 9, 20, 29, 40]) == pytest.approx((10, 8.16, 11.84), abs=0.03)
    assert drift(years, [0, 30, 10, 50, 40]).sign == 0
    assert drift(years[:4], [0, 9, 20, 29]) is None
