import pytest

from tests.engine.build import DRAW, LOSS, WIN, against, rate, sheets_of


@pytest.mark.parametrize(
    ("average", "rounding", "expected"),
    [
        (1900, "no", "5.76"),
        (2100, "no", "3.24"),
        (1900, "nearest", "6.00"),
        (2100, "nearest", "3.00"),
        (1900, "inward", "5.50"),
        (2100, "inward", "3.50"),
    ],
)
def test_expected_points_of_nine_games(average, rounding, expected):
    games = against(average, DRAW, 9)
    outcome = rate("fide-classic", {"rating": 2000}, games, {"round_expected": rounding})
    (event,) = [step for step in sheets_of(outcome)[0].steps if step.code == "classic.event"]
    assert (str(event.figures["expected"]), event.tournament) == (expected, 100)


@pytest.mark.parametrize(
    ("rating", "games", "gain"), [(2400, 29, 25), (2400, 30, 10), (2399, 30, 15)]
)
def test_k(rating, games, gain):
    outcome = rate("fide-classic", {"rating": rating, "games": games}, against(rating, WIN, 2))
    assert outcome.after.rating[0] == rating + gain


@pytest.mark.parametrize(
    ("wins", "losses", "rating"), [(6, 3, 1838), (3, 6, 1675), (5, 3, 0), (0, 9, 0)]
)
def test_first_rating(wins, losses, rating):
    games = against(1800, WIN, wins) + against(1800, LOSS, losses)
    assert rate("fide-classic", {}, games).after.rating[0] == rating


def test_harkness_handbook_example():
    games = against(1850, WIN, 2) + against(1850, DRAW) + against(1850, LOSS, 8)
    after = rate("harkness", {"rating": 1600}, games).after
    assert (after.rating[0], after.rating_class[0]) == (1577, "C")


def test_harkness_weights_tournaments_by_games():
    games = against(1600, WIN, 3) + against(1700, DRAW, event=1)
    assert rate("harkness", {}, games).after.rating[0] == (3 * 2100 + 1700) / 4


def test_no_result_reads_as_no_rating():
    outcome = rate("harkness", {"rating": 600}, against(500, LOSS))
    assert (outcome.after.rating[0], list(outcome.touched())) == (1, ["off_the_scale"])
