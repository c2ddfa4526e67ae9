"""The search for better settings, on players whose true strength is known."""

from dataclasses import replace
from datetime import date
from math import log

import numpy as np
import pytest

from ratings.engine.registry import make_rules
from ratings.lab.curves import fit_slope
from ratings.lab.predicting import Interval
from ratings.lab.search import optimising
from ratings.lab.search.judging import Judged
from ratings.lab.search.optimising import minimise, options_to_move
from ratings.lab.search.searching import Years
from ratings.lab.studies.settings import study_search
from ratings.words import Refusal
from tests.lab.simulation import federation, rows_of, said

LATER = date(2022, 4, 1)


def wandering(seed, players=400):
    """Every strength takes a random step of 40 points a quarter."""
    walk = np.random.default_rng(seed).normal(0, 40, (12, players)).cumsum(axis=0)
    return federation(seed, players, periods=12, form=walk.__getitem__)


def searched(past, k, **choices):
    return Judged.of(past, make_rules("elo", {"k": k}), ["k"], **choices)


@pytest.mark.slow
@pytest.mark.parametrize("start", [3, 150])
def test_a_k_near_the_best_is_found_from_either_side(start):
    # The Kalman filter's K: 14 games of information 0.18 ÷ 174² each measure a strength to within
    # 110 points. With steps of 40 the gain settles at 0.30, and K = 0.30 ÷ (14 × 0.18 ÷ 174) = 21.
    judged = searched(wandering(1), start)
    assert 15 <= judged.found.rules.k <= 30
    assert (judged.later, judged.found.ran_out) == ((LATER, date(2023, 1, 1)), False)
    document = study_search(judged)
    assert said(document)[0].startswith("The gain over “Starting settings” is clear")
    assert [row["games"] for row in rows_of(document, "scores")] == [4 * 2800] * 3


@pytest.mark.parametrize("seed", range(4))
def test_pure_noise_gives_no_gain(seed):
    judged = searched(federation(seed, players=100, periods=6, noise=True), 32)
    assert all(str(each).startswith("No gain") for each in judged.verdicts())
    assert not judged.worth_a_change


@pytest.mark.slow
def test_the_later_years_change_neither_the_settings_nor_the_curves():
    past = wandering(2, players=60)

    def reversed_if_later(read):
        games = read.period.games
        games = replace(games, score=2 - games.score) if read.period.date >= LATER else games
        return replace(read, period=replace(read.period, games=games))

    one = searched(past, 60)
    other = searched(replace(past, read=tuple(map(reversed_if_later, past.read))), 60)
    assert (one.found, one.slopes) == (other.found, other.slopes)
    assert one.forecasts.log_losses(2).mean() < log(2) < other.forecasts.log_losses(2).mean()


@pytest.mark.parametrize(
    ("interval", "words", "advised"),
    [
        (Interval(-0.002, -0.003, -0.001), "large enough to matter: 0.0020", True),
        (Interval(-0.0002, -0.0003, -0.0001), "real, but too small to matter: 0.0002", False),
        (Interval(-0.002, -0.005, 0.001), "within chance", False),
        (Interval(0.002, 0.001, 0.003), "predicts worse", False),
        (None, "too few tournaments", False),
    ],
)
def test_the_verdict(interval, words, advised):
    judged = searched(federation(1, players=40, periods=3), 300)
    vars(judged)["intervals"] = [interval, interval]
    assert words in str(judged.verdicts()[0])
    assert judged.worth_a_change == advised


def test_too_few_games_on_one_side_are_refused():
    with pytest.raises(Refusal, match="Here they have 0 and 840"):
        searched(federation(1, players=40, periods=3), 32, later_from=date(2020, 1, 1))


def bowl(rules):
    """Least at a `k_low` of 40 and a floor of 900, with `split_at_edge`. `cap` has no bearing."""
    return (
        log(rules.k_low / 40) ** 2 + (rules.floor / 900 - 1) ** 2 + 0.1 * (not rules.split_at_edge)
    )


def minimised(
    most_trials, loss=bowl, rules="kbsb", keys=("k_low", "cap", "floor", "split_at_edge")
):
    return minimise(loss, make_rules(rules), options_to_move(make_rules(rules), keys), most_trials)


def test_numbers_and_switches_move_and_an_option_without_effect_stays():
    found = minimised(120).rules
    assert (found.k_low, found.floor) == pytest.approx((40, 900), rel=0.05)
    assert (found.split_at_edge, found.cap) == (True, 400)


def test_an_option_that_is_off_is_tried_and_contradictions_are_passed_by():
    # Values from 1 to 31 are refused, since they are under K.
    found = minimised(40, lambda rules: (rules.k_newcomer - 70) ** 2, "elo", ["k_newcomer"])
    assert found.rules.k_newcomer == pytest.approx(70, abs=2)


def test_trials_and_time_are_bounded(monkeypatch):
    found = minimised(10)
    assert (found.trials <= 10, found.ran_out) == (True, True)
    monkeypatch.setattr(optimising, "MOST_SECONDS", -1)
    assert minimised(120) == (make_rules("kbsb"), 1, True)


def test_the_fitted_curve_meets_the_score():
    lead, score = np.array([200] * 4 + [-200] * 4), np.array([1, 1, 1, 0, 0.5, 0.5, 0, 0])
    assert fit_slope(lead, score) == pytest.approx(log(3) / 200)
    assert fit_slope(-lead, score) == 0


def test_leaving_players_unrated_gains_nothing():
    past = federation(1, players=40, periods=3)
    years = Years.of(past, make_rules("fide"), date.min)
    assert years.loss(make_rules("fide", {"floor": 1900})) > years.loss(make_rules("fide")) + 0.02
