from datetime import date

import pytest

from ratings.engine.columns import NO_RATING, Adjustment, Facts, Status
from ratings.engine.period import list_order, open_list
from ratings.engine.registry import make_rules, rule_set_names
from tests.engine.build import (
    DRAW,
    WIN,
    against,
    game,
    period_of,
    rate,
    sentences,
    sheets_of,
    standings,
)

ESTABLISHED = {"rating": 1500, "games": 50}


def adjusted(before, played=(), before_games=True, **setting):
    return rate("kbsb", before, played, adjustments=(Adjustment(7, 0, before_games, **setting),))


@pytest.mark.parametrize("name", rule_set_names())
def test_a_list_with_nobody_on_it(name):
    outcome = rate(name, standings(), [game(-1, -1, WIN, white_rating=1500, black_rating=1500)])
    assert (sheets_of(outcome), outcome.touched()) == ([], {})


def test_an_adjustment_before_the_games_holds_for_both_players():
    outcome = adjusted(standings(ESTABLISHED, ESTABLISHED), [game(0, 1, DRAW)], rating=1700)
    assert outcome.after.rating.tolist() == [1692, 1508]
    assert [step.adjustment for step in sheets_of(outcome)[0].steps] == [7, None]


def test_an_adjustment_on_the_result_has_the_last_word():
    outcome = adjusted(
        ESTABLISHED, against(1500, WIN), False, rating=1100, games=77, rating_class="A"
    )
    after = outcome.after
    assert (after.rating[0], after.games[0], after.rating_class[0]) == (1100, 77, "A")
    assert sentences(outcome)[1:] == [
        "The rating officer changed the rating from 1516 to 1100.",
        "The rating officer set the game count to 77.",
        "The rating officer set the class to A.",
    ]


def test_adjustments_of_one_player_apply_in_order():
    both = (Adjustment(1, 0, False, rating=NO_RATING), Adjustment(2, 0, False, rating=2000))
    outcome = rate("kbsb", ESTABLISHED, adjustments=both)
    assert (outcome.after.rating[0], outcome.after.games[0]) == (2000, 200)
    assert [step.adjustment for step in sheets_of(outcome)[0].steps] == [1, 2, None]


def test_an_adjusted_provisional_rating_outlasts_the_next_game():
    before = {"rating": 1200, "games": 12, "opponents_total": 14400, "half_points": 12}
    assert adjusted(before, against(1600, DRAW), rating=1600).after.rating[0] == 1600


def test_a_first_rating_with_a_count_is_not_credited():
    after = adjusted({}, rating=1600, games=12).after
    assert (after.games[0], after.opponents_total[0], after.status[0]) == (
        12,
        19200,
        Status.PROVISIONAL,
    )


def test_ranks_and_order():
    rows = [(0, 0), (1800, 50), (1900, 50), (1800, 60), (1800, 50), (2000, 50), (1500, 12)]
    before = standings(*({"rating": rating, "games": games} for rating, games in rows))
    member = [True] * 5 + [False, True]
    outcome = rate("kbsb", before, facts={"member": member})
    assert outcome.rank.tolist() == [0, 3, 1, 2, 3, 0, 5]
    assert list_order(outcome, Facts.build(7, member=member)).tolist() == [2, 3, 1, 4, 6, 0]
    assert rate("harkness", before, facts={"member": member}).rank.tolist() == [0, 2, 1, 2, 2, 0, 5]


@pytest.mark.parametrize("name", ["fide", "fide-classic"])
def test_a_year_without_a_game(name):
    year_ago = date(2025, 4, 1).toordinal()
    before = standings(
        {},
        {"rating": 2000, "last_played": year_ago - 1},
        {"rating": 1900, "last_played": year_ago},
    )
    idle = rate(name, before)
    assert idle.after.status.tolist() == [Status.UNRATED, Status.INACTIVE, Status.ESTABLISHED]
    assert (idle.after.rating[1], idle.rank.tolist()) == (2000, [0, 0, 1])
    assert list_order(idle, Facts.build(3)).tolist() == [2, 1, 0]
    assert rate(name, idle.after, against(2000, DRAW, player=1)).rank.tolist() == [0, 1, 2]


def test_an_unknown_last_game_counts_from_the_opening_list():
    imported = standings({"rating": 2000}, {"rating": 2000, "status": Status.INACTIVE})
    opened = open_list(make_rules("fide"), imported, period_of(imported)).after
    for month, status in [(4, Status.ESTABLISHED), (5, Status.INACTIVE)]:
        later = rate("fide", opened, day=date(2027, month, 1), previous=date(2027, month - 1, 1))
        assert later.after.status.tolist() == [status, Status.INACTIVE]


def test_an_opening_list_moves_no_rating_and_keeps_a_class():
    imported = standings(
        {"rating": 900, "games": 60, "rating_class": "C"}, {"rating": 1650, "games": 12}
    )
    period = period_of(imported, against(1500, WIN))
    after = open_list(make_rules("kbsb"), imported, period).after
    assert (after.rating.tolist(), after.rating_class.tolist()) == ([900, 1650], ["C", "C"])
    assert (after.opponents_total.tolist(), after.half_points.tolist()) == ([0, 19800], [0, 12])


def test_games_towards_a_first_rating_carry_over_to_other_rules():
    started = rate("kbsb", {}, against(1800, DRAW, 4)).after
    assert rate("fide", started, against(1800, DRAW), new_rules=True).after.rating[0] == 1800
