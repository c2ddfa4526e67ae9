"""What differs between machines is made to differ here, and no bit of a result may move."""

import math
from dataclasses import replace
from decimal import Decimal

import numpy as np
import pytest

from ratings.engine import portable
from ratings.engine.glicko.estimates import Estimates
from ratings.engine.packing import pack_sheets
from ratings.engine.period import rate_period
from tests.engine.build import ids_of
from tests.engine.invented import invent

both = pytest.mark.parametrize("name", ["glicko2", "glicko2-age"])
INEXACT = "exp exp2 expm1 log log2 log10 log1p logaddexp power float_power pow tanh hypot".split()  # noqa: SIM905


@pytest.fixture
def bits(monkeypatch):
    """Rate a period. Return the real numbers before they are rounded, and the sheets."""
    seen, of = [], Estimates.of
    monkeypatch.setattr(Estimates, "of", lambda given: seen.append(of(given)) or seen[-1])

    def rate(rules, before, period):
        outcome = rate_period(rules, before, period)
        sheets = pack_sheets(outcome, period.games, ids_of(period.games))
        return [column.tobytes() for column in vars(seen[-1]).values()], sheets

    return rate


@both
def test_another_maths_library_changes_nothing(name, bits, monkeypatch):
    cases = [invent(name, seed) for seed in range(12)]
    here = [bits(*case) for case in cases]
    for module in (np, math):
        for function in filter(vars(module).__contains__, INEXACT):
            real = getattr(module, function)
            monkeypatch.setattr(module, function, lambda *x, f=real: f(*x) * (1 + 1e-15))
    assert [bits(*case) for case in cases] == here


@both
def test_another_order_of_summing_changes_nothing(name, bits):
    for seed in range(12):
        rules, before, period = invent(name, seed)
        order = np.random.default_rng(seed).permutation(len(period.games))
        shuffled = replace(period, games=period.games.take(order))
        assert bits(rules, before, shuffled)[0] == bits(rules, before, period)[0]


def test_exp_and_log_are_right_and_the_same_alone_as_in_a_column():
    x = np.random.default_rng(1).uniform(-120, 120, 300)
    powers = portable.exp(x)
    assert powers == pytest.approx([float(Decimal(each).exp()) for each in x], rel=1e-15, abs=0)
    assert portable.log(powers) == pytest.approx(x, rel=1e-15, abs=2e-15)
    assert [portable.exp(x[at : at + 1])[0] for at in range(len(x))] == powers.tolist()
