from dataclasses import replace
from datetime import date
from decimal import Decimal

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from ratings.engine.columns import UNKNOWN_GAMES, Status
from ratings.engine.period import rate_period
from ratings.engine.registry import make_rules
from ratings.words import Refusal
from tests.engine.build import (
    DAY,
    DRAW,
    LOSS,
    WIN,
    against,
    game,
    rate,
    same_standings,
    sentences,
    sheets_of,
    standings,
)
from tests.engine.invented import invent

NEW = standings({}, {}, {})


def test_two_newcomers_start_at_1500_and_who_has_not_played_has_no_rating():
    outcome = rate("elo", NEW, [game(0, 1, WIN)])
    assert outcome.after.rating.tolist() == [1516, 1484, 0]
    assert outcome.rank.tolist() == [1, 2, 0]
    assert outcome.after.rating_class.tolist() == ["", "", ""]


def test_games_of_one_day_use_the_ratings_from_before_it():
    games = [game(0, 1, WIN), game(1, 0, LOSS, event=1)]
    assert rate("elo", NEW, games).after.rating.tolist() == [1532, 1468, 0]


def test_the_next_day_starts_from_the_last_whatever_the_order_of_the_rows():
    # 32 points ahead expects 0.5459, so the second win gains 32 × 0.4541 = 14.53.
    outcome = rate("elo", NEW, [game(0, 1, WIN, day=DAY + 1), game(0, 1, WIN)])
    assert outcome.after.rating.tolist() == [1531, 1469, 0]
    assert sentences(outcome, 1) == [
        "Everyone starts at 1500.",
        "2026-02-14: the changes add up to −16.00, or −16 when rounded, which takes 1500 to 1484.",
        "2026-02-15: the changes add up to −14.53, or −15 when rounded, which takes 1484 to 1469.",
    ]
    line = sheets_of(outcome)[0].lines[0]
    assert (line.own_rating, line.opponent_rating, line.difference) == (1516, 1484, 32)
    assert (line.expected, line.k, line.change) == (Decimal("0.5459"), 32, Decimal("14.53"))


def test_a_day_is_rounded_once():
    # Each win gains 11.52, which alone would round to 12.
    assert rate("elo", {"rating": 1600}, against(1500, WIN, 2)).after.rating[0] == 1623


@pytest.mark.parametrize(
    ("k", "other", "score", "ratings"),
    [(25, 1500, WIN, [1513, 1488]), (33, 1100, DRAW, [1487, 1114]), (101, 700, DRAW, [1451, 750])],
)
def test_an_exact_half_goes_up_for_both(k, other, score, ratings):
    before = standings({"rating": 1500}, {"rating": other})
    assert rate("elo", before, [game(0, 1, score)], {"k": k}).after.rating.tolist() == ratings


def test_a_guest_keeps_the_reported_rating_or_plays_at_the_start():
    # +29.09 against 1900 gives 1529, which expects 0.5416 against 1500: −17.33.
    outcome = rate("elo", {}, against(1900, WIN) + against(0, LOSS, day=DAY + 1))
    assert outcome.after.rating[0] == 1512
    assert [line.opponent_rating for line in sheets_of(outcome)[0].lines] == [1900, 1500]


def test_a_forfeit_gives_no_rating_and_no_game():
    after = rate("elo", NEW, [game(0, 1, WIN, played=False)]).after
    assert (after.rating.tolist(), after.games.tolist()) == ([0, 0, 0], [0, 0, 0])


def test_a_game_that_both_lose_costs_both():
    assert rate("elo", NEW, [game(0, 1, LOSS, withheld=2)]).after.rating.tolist() == [1484, 1484, 0]


def test_the_higher_k_holds_for_the_whole_day_on_which_the_first_games_end():
    games = against(1500, WIN, 3) + against(1590, WIN, day=DAY + 1)
    outcome = rate("elo", {}, games, {"k_newcomer": 60, "newcomer_games": 2})
    assert [line.k for line in sheets_of(outcome)[0].lines] == [60, 60, 60, 32]
    assert outcome.after.rating[0] == 1500 + 90 + 16


def test_the_floor_holds_after_each_day_and_the_sheet_says_so_in_order():
    games = against(1410, LOSS) + against(1400, WIN, day=DAY + 1)
    outcome = rate("elo", {"rating": 1410}, games, {"floor": 1400})
    assert sentences(outcome) == [
        "2026-02-14: the changes add up to −16.00, or −16 when rounded, which takes 1410 to 1394.",
        "1394 is under the floor, so it is raised to 1400.",
        "2026-02-15: the changes add up to +16.00, or +16 when rounded, which takes 1400 to 1416.",
    ]


def test_a_rating_that_came_in_under_the_floor_is_raised_before_the_games():
    before = standings({"rating": 900}, {"rating": 1000}, {"rating": 900})
    outcome = rate("elo", before, [game(0, 1, WIN)], {"floor": 1000})
    assert outcome.after.rating.tolist() == [1016, 1000, 1000]


def test_a_rank_waits_for_enough_games_unless_the_rating_came_without_a_count():
    before = standings({}, {"rating": 1500, "games": 2}, {"rating": 1300, "games": UNKNOWN_GAMES})
    outcome = rate("elo", before, [game(0, 1, WIN)], {"rank_games": 3})
    assert outcome.rank.tolist() == [0, 1, 2]
    assert outcome.after.status[0] == Status.PROVISIONAL
    assert sentences(outcome)[-1] == "Games so far: 1. A rank takes 3."


def test_a_game_of_three_is_its_pairs_and_counts_once():
    pairs = [game(0, 1, WIN, table=1), game(0, 2, WIN, table=1), game(1, 2, DRAW, table=1)]
    after = rate("elo", NEW, pairs).after
    assert (after.rating.tolist(), after.games.tolist()) == ([1532, 1484, 1484], [1, 1, 1])


def test_a_draughts_sheet_counts_out_of_two_for_the_same_change():
    outcome = rate("elo", {"rating": 1600}, against(1500, WIN), {"scoring": "draughts"})
    line = sheets_of(outcome)[0].lines[0]
    assert (line.expected, line.k, line.change) == (Decimal("1.2801"), 16, Decimal("11.52"))
    assert outcome.after.rating[0] == 1612


@pytest.mark.parametrize("options", [{"floor": 1501}, {"k_newcomer": 31}])
def test_options_that_contradict_each_other_are_refused(options):
    with pytest.raises(Refusal, match="cannot be more than"):
        make_rules("elo", options)


def test_the_lab_predicts_by_the_formula():
    expected = make_rules("elo").expected_score(np.array([0, 400, -800]))
    assert expected == pytest.approx([1 / 2, 10 / 11, 1 / 101])


@settings(max_examples=40, derandomize=True, deadline=None, database=None)
@given(seed=st.integers(0, 2**32), ends=st.sets(st.integers(DAY - 5, DAY)))
def test_the_calendar_does_not_change_the_figures(seed, ends):
    rules, before, period = invent("elo", seed)
    at_once, start = rate_period(rules, before, period), 0
    for end in [*sorted(ends), DAY + 1]:
        games = period.games.take((start <= period.games.day) & (period.games.day < end))
        outcome = rate_period(
            rules, before, replace(period, date=date.fromordinal(end), games=games)
        )
        before, start = outcome.after, end
    same_standings(outcome.after, at_once.after)
    assert outcome.rank.tolist() == at_once.rank.tolist()
