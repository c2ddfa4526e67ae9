from decimal import Decimal

import numpy as np
import pytest

from ratings.engine.registry import make_rules
from tests.engine.build import DRAW, LOSS, WIN, against, rate, sheets_of

OPPONENTS = [1265, 1426, 1281, 1285, 1347, 1540, 1558, 1362, 1343]
POINTS = [2, 1, 1, 2, 2, 1, 1, 1, 2]
LINEAR = {"curve": "linear"}


@pytest.mark.parametrize("name", ["kndb-v3", "kndb-2022"])
@pytest.mark.parametrize(
    ("curve", "expected", "exact"),
    [("normal", "12.906", "1552.47"), ("linear", "12.903", "1552.49")],
)
def test_the_published_example(name, curve, expected, exact):
    games = [against(*each)[0] for each in zip(OPPONENTS, POINTS, strict=True)]
    outcome = rate(name, {"rating": 1552, "games": 200}, games, {"curve": curve})
    figures = sheets_of(outcome)[0].steps[-1].figures
    assert abs(figures["expected"] - Decimal(expected)) <= Decimal("0.0005")
    assert (figures["points"], figures["k"], str(figures["exact"])) == (13, 5, exact)
    assert outcome.after.rating[0] == 1552


@pytest.mark.parametrize(("curve", "performance"), [("normal", 1550.40), ("linear", 1552.49)])
def test_the_example_as_a_performance_with_imaginary_draws(curve, performance):
    offset = make_rules("kndb-v3", {"curve": curve}).difference_for(np.array(0.525))
    assert 1532.488 + offset == pytest.approx(performance, abs=0.005)


@pytest.mark.parametrize(
    ("earlier", "wins", "draws", "k"),
    [
        (10, 0, 10, 20),
        (40, 0, 4, "13.3333"),
        (40, 5, 15, 20),
        (45, 4, 16, 8),
        (81, 20, 0, 5),
        (5, 0, 95, 5),
    ],
)
def test_k_of_v3(earlier, wins, draws, k):
    games = against(1000, WIN, wins) + against(1000, DRAW, draws)
    outcome = rate("kndb-v3", {"rating": 1000, "games": earlier}, games)
    assert sheets_of(outcome)[0].lines[0].k == Decimal(k)


@pytest.mark.parametrize(("first_rating", "rating"), [("average", 1088), ("performance", 750)])
def test_a_first_rating_waits_for_a_point(first_rating, rating):
    options = LINEAR | {"first_rating": first_rating}
    waiting = rate("kndb-v3", {}, against(1000, LOSS, 3), options).after
    assert (waiting.rating[0], waiting.games[0]) == (0, 3)
    # The average is 1050, from which 0.625 is expected, with K 100; the score is 1 of 8.
    assert rate("kndb-v3", waiting, against(1200, DRAW), options).after.rating[0] == rating


@pytest.mark.parametrize(
    ("earlier", "games", "opponent", "rating"),
    [
        (24, 6, 1100, 1020),
        (25, 30, 1100, 1100),
        (124, 10, 1200, 1060),
        (124, 10, 1160, 1030),
        (125, 10, 1160, 1044),
        (125, 10, 1100, 1025),
        (125, 8, 1200, 1020),
        (125, 10, 800, 975),
    ],
)
def test_the_table_of_2022(earlier, games, opponent, rating):
    before = {"rating": 1000, "games": earlier}
    assert (
        rate("kndb-2022", before, against(opponent, DRAW, games), LINEAR).after.rating[0] == rating
    )
