import json
from dataclasses import replace
from datetime import date, timedelta

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from ratings.engine.columns import UNKNOWN_GAMES, Adjustment, Status
from ratings.engine.glicko import formulas
from ratings.engine.period import rate_period
from ratings.engine.portable import exact_ratings
from tests.engine.build import (
    APRIL,
    DRAW,
    LOSS,
    WIN,
    against,
    game,
    rate,
    sentences,
    sheets_of,
    standings,
)
from tests.engine.invented import invent
from tests.engine.plain import glicko
from tests.shared import shared_path


def player(rating, deviation, volatility=0.06):
    return {"rating": rating, "deviation": deviation * 10**6, "volatility": round(volatility * 1e9)}


def figures(outcome, row=0):
    after = outcome.after
    return exact_ratings(after)[row], after.deviation[row] / 1e6, after.volatility[row] / 1e9


def example(**more):
    before = standings(player(1500, 200), player(1400, 30), player(1550, 100), player(1700, 300))
    return rate("glicko2", before, [game(0, 1, WIN), game(0, 2, LOSS), game(3, 0, WIN)], **more)


def test_glickmans_example_and_its_sheet():
    outcome = example()
    rating, deviation, volatility = figures(outcome)
    assert (round(rating, 4), round(deviation, 4), round(volatility, 6)) == (
        1464.0507,
        151.5165,
        0.059996,
    )
    lines = sheets_of(outcome)[0].lines
    assert [line.opponent_deviation for line in lines] == [30, 100, 300]
    assert [float(line.expected) for line in lines] == pytest.approx(
        [0.639, 0.432, 0.303], abs=5e-4
    )
    assert sentences(outcome) == [
        "A period has passed: at a volatility of 0.059996, the deviation goes from 200.00 to "
        "200.27.",
        "The games bring the deviation down to 151.52. K follows from that, and is smaller against "
        "an opponent whose own deviation is large.",
        "The changes add up to −35.95, which takes 1500.00 to 1464.05.",
        "The list shows 1464 ± 152, and keeps the decimals for next time.",
        "The rating is provisional until its deviation is under 110.",
    ]


def test_every_published_case():
    sets = json.loads(shared_path("rules", "cases", "glicko2.json").read_text())["sets"]
    assert [len(each["cases"]) for each in sets] == [1, 18, 18]
    for each in sets:
        for case in each["cases"]:
            rating, deviation, volatility = (np.array([float(figure)]) for figure in case["player"])
            others, deviations, scores = np.array(case["games"], float).T[:3]
            g = formulas.weight((deviations / formulas.SCALE) ** 2)
            expected = formulas.expected(rating + case.get("advantage", 0) - others, g)
            information, surplus = np.array(
                [[g**2 @ (expected * (1 - expected))], [g @ (scores - expected)]]
            )
            variance = (deviation / formulas.SCALE) ** 2
            volatility = formulas.new_volatility(
                volatility, variance, information, surplus, np.ones(1), each["tau"]
            )
            variance = formulas.narrowed(variance + each["periods"] * volatility**2, information)
            got = (
                rating + formulas.SCALE * variance * surplus,
                formulas.SCALE * variance**0.5,
                volatility,
            )
            assert (abs(np.ravel(got) - case["after"]) <= case["tolerance"]).all(), case


@pytest.mark.slow
@pytest.mark.parametrize("name", ["glicko2", "glicko2-age"])
@settings(max_examples=80, derandomize=True, deadline=None, database=None)
@given(seed=st.integers(0, 2**32), days=st.sampled_from([1, 7, 31, 400]), continuous=st.booleans())
def test_all_three_figures_equal_the_plain_versions(name, seed, days, continuous):
    rules, before, period = invent(name, seed)
    period = replace(period, previous_date=period.date - timedelta(days), continuous=continuous)
    outcome = rate_period(rules, before, period)
    for row, (rating, deviation, volatility, _) in enumerate(glicko.figures(rules, before, period)):
        got = figures(outcome, row)
        assert got[1:] == (pytest.approx(deviation, abs=1e-3), pytest.approx(volatility, abs=1e-6))
        assert not 1 <= rating <= 9999 or got[0] == pytest.approx(rating, abs=1e-2)


@pytest.mark.parametrize(
    ("days", "continuous", "options", "periods"),
    [
        (7, False, {}, 1),
        (90, False, {}, 1),
        (3, True, {}, 0.1),
        (90, True, {}, 3),
        (7, False, {"period_days": 28}, 0.25),
    ],
)
def test_without_games_only_the_deviation_moves(days, continuous, options, periods):
    outcome = rate(
        "glicko2",
        standings(player(1700, 60), {}),
        options=options,
        previous=APRIL - timedelta(days),
        continuous=continuous,
    )
    assert figures(outcome) == pytest.approx((1700, (60**2 + periods * 10.423068**2) ** 0.5, 0.06))
    assert figures(outcome, 1) == (0, 0, 0)


def test_a_continuous_lists_standing_knows_its_own_date():
    first = rate("glicko2", player(1700, 60), previous=APRIL, continuous=True).after
    later = rate(
        "glicko2", first, day=date(2026, 5, 1), previous=date(2026, 4, 30), continuous=True
    )
    assert figures(later)[1] == pytest.approx(60.898607)


def test_two_newcomers_and_a_guest_without_a_rating_start_alike():
    pair, guest = (
        rate("glicko2", standings({}, {}), [game(0, 1, WIN)]),
        rate("glicko2", {}, against(0, WIN)),
    )
    assert figures(pair)[:2] == figures(guest)[:2] == pytest.approx((1662.31, 290.32), abs=0.005)
    assert pair.after.status.tolist() == [Status.PROVISIONAL] * 2


@pytest.mark.parametrize(
    ("games", "deviation"), [(UNKNOWN_GAMES, 80), (500, 80), (4, 174), (0, 350)]
)
def test_a_rating_without_a_deviation_gets_one_by_its_games(games, deviation):
    outcome = rate("glicko2", {"rating": 1600, "games": games})
    assert sentences(outcome)[0] == f"The rating came with no deviation, so it gets {deviation}."


def test_a_rating_is_provisional_from_the_deviation_that_the_list_shows():
    before = standings(player(1500, 109, 0.01), player(1600, 109))
    outcome = rate("glicko2", before, options={"rank_provisional": False, "period_days": 80})
    assert outcome.after.status.tolist() == [Status.ESTABLISHED, Status.PROVISIONAL]
    assert outcome.rank.tolist() == [1, 0]


def test_an_adjusted_rating_is_whole_and_keeps_its_deviation_and_a_withdrawn_one_has_none():
    outcome = example(adjustments=(Adjustment(1, 0, False, 1480), Adjustment(2, 1, False, 0)))
    assert figures(outcome)[:2] == (1480, pytest.approx(151.5165, abs=1e-4))
    assert figures(outcome, 1) == (0, 0, 0)


def test_other_rules_drop_the_deviation_and_the_decimals():
    assert figures(rate("elo", example().after)) == (1464, 0, 0)


def test_the_most_unlikely_results_stay_on_the_scale():
    before = standings(player(1, 2000, 2), player(9999, 1, 1e-9))
    for score in (WIN, DRAW, LOSS):
        with np.errstate(all="raise"):
            after = rate("glicko2", before, [game(0, 1, score)] * 500).after
        assert min(after.rating.min(), after.deviation.min(), after.volatility.min()) > 0
