"""`icu`, worked by hand."""

from datetime import date

import pytest

from ratings.engine.columns import GUEST, Adjustment, Status
from tests.engine.build import DRAW, LOSS, WIN, against, game, rate, sentences, sheets_of, standings

FULL = {"rating": 1500, "games": 60}


def test_the_example_in_the_docs():
    games = against(1500, WIN, 4) + against(1500, DRAW)
    assert sentences(rate("icu", FULL, games, facts={"age": 15})) == [
        "K is 40, for a player under 21.",
        "Before any bonuses, the change is 80.00. That earns a bonus of 80.00 − 20 − 3 × 5, or 45 "
        "when rounded.",
        "A junior's bonus is 1.25 × 45, or 56 when rounded.",
        "The change is 40 × (4.5 − 2.5) = +80.00. With the bonus of 56, that takes 1500 to "
        "1636.00, or 1636 when rounded.",
    ]


@pytest.mark.parametrize(
    ("rating", "facts", "k"),
    [
        (2100, {"age": 15}, 16),
        (2099, {"age": 20}, 40),
        (1500, {"age": 21, "joined": date(2018, 2, 15).toordinal()}, 32),
        (1500, {"age": 21, "joined": date(2018, 2, 14).toordinal()}, 24),
        (1500, {}, 24),
    ],
)
def test_k_on_14_february_2026(rating, facts, k):
    outcome = rate("icu", {"rating": rating, "games": 20}, against(rating, WIN), facts=facts)
    assert outcome.after.rating[0] == rating + k // 2


def test_the_day_of_joining_travels_with_the_list():
    listed = rate("icu", FULL, facts={"joined": date(2021, 9, 1).toordinal()}).after
    assert listed.state[0] == "icu joined=2021-09-01"
    assert rate("icu", listed, against(1500, WIN)).after.rating[0] == 1516


def test_a_bonus_stops_at_2100():
    before = {"rating": 1990, "games": 60}
    assert rate("icu", before, against(1990, WIN, 5), facts={"age": 15}).after.rating[0] == 2100


def test_a_provisional_rating_is_a_mean_and_becomes_full():
    after = rate("icu", {"rating": 1200, "games": 18}, against(1400, WIN, 2)).after
    assert (after.rating[0], after.games[0], after.status[0]) == (1260, 20, Status.ESTABLISHED)


def test_a_rating_that_comes_as_established_is_full_with_few_games():
    before = {"rating": 1500, "games": 5, "status": Status.ESTABLISHED}
    after = rate("icu", before, against(1500, WIN)).after
    assert (after.rating[0], after.status[0], after.state[0]) == (1512, 2, "icu full")
    assert rate("icu", before, against(1500, WIN), new_rules=True).after.rating[0] == 1567


def test_players_with_no_chain_to_a_full_rating_stay_as_they_are():
    outcome = rate("icu", standings({}, {"rating": 1200, "games": 5}), [game(0, 1, WIN)])
    assert (outcome.after.rating.tolist(), outcome.after.games.tolist()) == ([0, 1200], [0, 5])
    assert "no chain of games" in str(sheets_of(outcome)[0].lines[0].note)


def test_an_unrated_guest_is_a_link_in_the_chain():
    games = [game(0, GUEST, DRAW, black_guest=1), game(1, GUEST, DRAW, black_guest=1)]
    assert rate("icu", standings(FULL, {}), games).after.rating.tolist() == [1500, 1500]


def test_an_event_that_does_not_settle_is_refused_and_the_others_are_rated():
    chain = [game(row, row + 1, WIN) for row in range(12)] + [game(8, 12, WIN), game(9, 12, LOSS)]
    outcome = rate("icu", standings(FULL, *[{}] * 12), chain + against(1500, WIN, event=1))
    assert outcome.after.rating.tolist() == [1512, *[0] * 12]
    assert outcome.touched()["icu.refused"].tolist() == list(range(13))
    assert outcome.period_games.tolist() == [1, *[0] * 12]


def test_the_floor_is_only_on_the_list():
    low = rate("icu", {}, against(300, LOSS)).after
    assert (low.rating[0], low.state[0]) == (400, "icu working=-100 listed=400")
    assert sentences(rate("icu", low)) == []
    assert rate("icu", low, against(1500, DRAW)).after.rating[0] == 700
    by_hand = (Adjustment(1, 0, True, rating=400),)
    assert rate("icu", low, against(1500, DRAW), adjustments=by_hand).after.rating[0] == 950


def test_the_floor_was_700_until_september_2023():
    august = rate("icu", {"rating": 500, "games": 30}, day=date(2023, 8, 1)).after
    assert (august.rating[0], rate("icu", august, day=date(2023, 9, 1)).after.rating[0]) == (
        700,
        500,
    )
