"""`uschess`, worked by hand."""

from datetime import date

import pytest

from ratings.engine.columns import GUEST, MILLION, Adjustment
from tests.engine.build import DRAW, LOSS, WIN, against, game, rate, sentences, standings

CLUB_PLAYER = {"rating": 1500, "games": 60}


def exact(outcome, row=0):
    return round(outcome.after.rating[row] + outcome.after.rating_fraction[row] / MILLION, 2)


def test_the_example_in_the_docs():
    outcome = rate("uschess", CLUB_PLAYER, against(1500, WIN, 3) + against(1500, DRAW))
    assert sentences(outcome) == [
        "At a rating of 1500.00, the 60 earlier games have a weight of 16.57. So K is "
        "800 ÷ (16.57 + 4) = 38.89.",
        "Opponents count at their rating after a first pass over this event. The change is "
        "38.89 × (3.5 − 2) = +58.34.",
        "What is gained above 10 × √4 = 20.00 counts twice: a bonus of 38.34.",
        "That takes 1500.00 to 1596.68, or 1597 when rounded.",
    ]


@pytest.mark.parametrize(
    ("began", "b"),
    [
        *[("2016-12-31", 12), ("2017-01-01", 14), ("2023-01-31", 14)],
        *[("2023-02-01", 12), ("2024-12-31", 12), ("2025-01-01", 10)],
    ],
)
def test_the_bonus_threshold_is_that_of_the_first_day(began, b):
    games = against(1500, WIN, 4, event_start=date.fromisoformat(began).toordinal())
    assert exact(rate("uschess", CLUB_PLAYER, games)) == round(1655.58 - 2 * b, 2)


def test_a_guest_who_is_met_three_times_bars_the_bonus():
    outcome = rate("uschess", CLUB_PLAYER, against(1500, WIN, 4, black_guest=1))
    assert exact(outcome) == 1577.79
    assert "There is no bonus" in sentences(outcome)[2]


@pytest.mark.parametrize(
    ("facts", "result"),
    [
        ({"age": 10}, 500),
        ({"age": 1}, 100),
        ({"age": 40}, 1000),
        ({"standard_rating": 1100}, 1100 - 800 / 11 * 0.15098),
    ],
)
def test_a_newcomer_who_loses_to_1400_keeps_a_lower_start(facts, result):
    assert exact(rate("uschess", {}, against(1400, LOSS), facts=facts)) == round(result, 2)


def test_an_event_of_last_year_uses_last_years_age():
    games = against(1400, LOSS, event_end=date(2025, 12, 30).toordinal())
    assert exact(rate("uschess", {}, games, facts={"age": 10})) == 450


def test_only_wins_are_carried_and_keep_the_special_formula():
    first = rate("uschess", {}, against(1000, WIN, 9)).after
    assert (first.rating[0], first.state[0]) == (1400, "uschess floor=0 earned=37 only=wins")
    # Nine wins against 1000 and a draw with 1700: above 1400 the wins say nothing more.
    assert exact(rate("uschess", first, against(1700, DRAW))) == 1700


def test_the_special_formula_stops_at_2700():
    assert exact(rate("uschess", {}, against(2600, WIN, 2))) == 2700


def test_the_lower_k_of_a_dual_rated_list():
    # K = 800 ÷ 51, times 6.5 − 6.
    top = {"rating": 2400, "games": 200}
    assert exact(rate("uschess", top, against(2400, WIN), {"dual_rated": True})) == 2403.92


def test_a_peak_gives_a_floor_but_not_one_above_an_officers_rating():
    before, losses = {"rating": 1710, "games": 90, "peak_rating": 1950}, against(1700, LOSS, 3)
    held = rate("uschess", before, losses)
    assert (exact(held), held.touched()["uschess.floor"].tolist()) == (1700, [0])
    lowered = rate("uschess", held.after, losses, adjustments=(Adjustment(1, 0, True, 1300),))
    assert lowered.after.rating[0] < 1300


def test_a_provisional_peak_earns_no_floor():
    first = rate("uschess", {}, against(1900, DRAW, 2)).after
    fallen = rate("uschess", first, against(1000, DRAW, 30)).after
    assert (fallen.peak_rating[0], fallen.state[0]) == (1900, "uschess floor=0 earned=50")


def test_an_adjustment_drops_the_decimals():
    before = rate("uschess", CLUB_PLAYER, against(1500, WIN)).after
    adjusted = (Adjustment(1, 0, True, rating=1600),)
    assert exact(rate("uschess", before, against(1600, DRAW), adjustments=adjusted)) == 1600


def test_events_go_by_their_number_and_forfeits_do_not_count():
    before = standings({}, CLUB_PLAYER)
    games = [
        *against(1000, DRAW, event=1),
        *against(1200, DRAW, event=0),
        game(0, 1, WIN, played=False),
        game(1, GUEST, WIN),
    ]
    outcome = rate("uschess", before, games)
    assert "That gives a first rating of 1200." in sentences(outcome)
    assert (outcome.after.rating.tolist(), outcome.after.games.tolist()) == ([1100, 1500], [2, 60])
