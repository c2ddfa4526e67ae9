from dataclasses import replace
from datetime import date

import numpy as np
import pytest

from ratings.engine.columns import Facts, PastList, Status
from ratings.engine.period import rate_period
from ratings.engine.registry import make_rules
from tests.engine.build import (
    DRAW,
    LOSS,
    WIN,
    against,
    game,
    period_of,
    rate,
    sentences,
    sheets_of,
    standings,
)

MONTHS = [date(2026, month, 1) for month in range(1, 6)]


def results(*pairs, **more):
    return [against(rating, score, **more)[0] for rating, score in pairs]


def test_the_example_of_the_arbiters_manual():
    games = results(*((rating, WIN) for rating in (1926, 2011, 2659)))
    games += results(*((rating, DRAW) for rating in (2067, 2219, 2464, 2652)))
    games += results((2318, LOSS), (2585, LOSS))
    assert rate("fide", {"rating": 2212, "games": 10}, games).after.rating[0] == 2268


@pytest.mark.parametrize(
    ("rating", "peak", "count", "junior", "games", "k"),
    [
        (2300, 2400, 5, True, 1, 10),
        (2299, 0, 500, True, 1, 40),
        (2200, 2300, 500, True, 1, 20),
        (2399, 0, 29, False, 17, 40),
        (2399, 0, 29, False, 18, 38),
        (1800, 0, 30, False, 35, 20),
        (1800, 0, 30, False, 36, 19),
    ],
)
def test_k(rating, peak, count, junior, games, k):
    before = {"rating": rating, "peak_rating": peak, "games": count}
    outcome = rate("fide", before, against(1800, DRAW, games), facts={"junior": junior})
    assert {line.k for line in sheets_of(outcome)[0].lines} == {k}


def test_a_junior_keeps_their_k_for_the_games_of_their_last_december():
    years, rules = np.array([2008, 2007, 0]), make_rules("fide")
    assert rules.is_junior(years, date(2027, 1, 1)).tolist() == [True, False, False]
    assert rules.is_junior(years, date(2027, 2, 1)).tolist() == [False, False, False]


@pytest.mark.parametrize(("control", "winner"), [("standard", "0.93"), ("rapid", "0.92")])
def test_each_side_is_capped_by_their_own_rating(control, winner):
    before = standings({"rating": 2813}, {"rating": 2400})
    sheets = sheets_of(rate("fide", before, [game(0, 1, WIN)], {"time_control": control}))
    assert [str(sheet.lines[0].expected) for sheet in sheets] == [winner, "0.08"]


@pytest.mark.parametrize(
    ("games", "rating"), [(against(2310, WIN), 2503), (against(2690, LOSS), 2497)]
)
def test_a_half_goes_away_from_zero(games, rating):
    assert rate("fide", {"rating": 2500}, games).after.rating[0] == rating


@pytest.mark.parametrize(
    ("own", "other", "counts"), [(2601, 2001, 0), (2601, 2002, 1), (2600, 1900, 1)]
)
def test_a_mismatch_is_not_rated_in_blitz(own, other, counts):
    before = standings({"rating": own}, {"rating": other})
    outcome = rate("fide", before, [game(0, 1, WIN)], {"time_control": "blitz"})
    assert outcome.period_games.tolist() == [counts, counts]


def test_a_standard_rating_stands_in_for_a_rapid_one():
    before = standings({"rating": 1800, "games": 50}, {}, {})
    facts = {"standard_rating": [2000, 1800, 1700]}
    outcome = rate("fide", before, [game(0, 1, LOSS)], {"time_control": "rapid"}, facts=facts)
    assert outcome.after.rating.tolist() == [1790, 1820, 0]
    opponent, borrower, _ = sheets_of(outcome)
    assert "standard rating" in str(opponent.lines[0].note)
    assert "standard rating of 1800" in str(borrower.steps[0].message)


@pytest.mark.parametrize(
    ("games", "rating"),
    [
        (results((1902, DRAW), (1877, DRAW), (1884, WIN), (2012, LOSS), (1832, WIN)), 1922),
        (against(2400, WIN, 5), 2200),
        (against(1400, DRAW) + against(1400, LOSS, 4), 0),
        (against(1800, DRAW, 4), 0),
        (against(1800, LOSS, 3) + against(1800, DRAW, 5, event=1), 1800),
    ],
)
def test_first_ratings(games, rating):
    assert rate("fide", {}, games).after.rating[0] == rating


def test_only_the_very_first_event_is_left_out():
    first = rate("fide", {}, against(1800, LOSS, 3)).after
    assert first.games[0] == 0
    assert rate("fide", first, against(1800, LOSS, 3)).after.games[0] == 3


@pytest.mark.parametrize(("month", "rating", "games"), [(3, 1800, 5), (4, 0, 2)])
def test_games_are_pooled_over_26_months(month, rating, games):
    dates = {"day": date(2024, 2, 1), "previous": date(2024, 1, 1)}
    first = rate("fide", {}, against(1800, DRAW, 3), **dates).after
    assert first.state[0] == "pool 2024-01:3:5400:3"
    dates = {"day": date(2026, month, 1), "previous": date(2026, month - 1, 1)}
    after = rate("fide", first, against(1800, DRAW, 2), **dates).after
    assert (after.rating[0], after.games[0]) == (rating, games)


def test_a_rating_under_the_floor_is_withdrawn():
    outcome = rate("fide", {"rating": 1409, "games": 90}, against(1409, LOSS))
    after = outcome.after
    assert (after.rating[0], after.games[0], after.status[0]) == (0, 0, Status.UNRATED)
    assert list(outcome.touched()) == ["withdrawn"]


def test_a_match_with_an_unrated_player_is_not_rated():
    before = standings({"rating": 1800}, {})
    outcome = rate("fide", before, [game(0, 1, DRAW, in_match=True)] * 6)
    assert outcome.period_games.tolist() == [0, 0]


@pytest.mark.parametrize(("waived", "counted"), [(False, 4), (True, 6)])
def test_games_after_a_match_is_decided(waived, counted):
    scores = [WIN, WIN, WIN, DRAW, LOSS, LOSS]
    games = [game(0, 1, score, in_match=True) for score in scores]
    outcome = rate(
        "fide", standings(*[{"rating": 1800}] * 2), games, {"rate_decided_matches": waived}
    )
    assert outcome.period_games.tolist() == [counted, counted]


def in_may(start, end, day=None):
    """The lines of a game on the list of May. White has a first rating from February's list."""
    lists = [
        standings({"rating": white, "games": 10 * month}, {"rating": 1900 + month, "games": 99})
        for month, white in enumerate([0, 1810, 1820, 1830], 1)
    ]
    past = [PastList(*each, Facts.build(2)) for each in zip(MONTHS, lists, strict=False)]
    days = {"event_start": start, "event_end": end, "day": day or end}
    one = game(0, 1, WIN, **{name: date(2026, *value).toordinal() for name, value in days.items()})
    rules, period = (
        make_rules("fide"),
        period_of(lists[-1], [one], day=MONTHS[4], previous=MONTHS[3]),
    )
    assert rules.looks_back_to(period.games) in (date(2026, *start), date(2026, *(day or end)))
    period = replace(period, games=rules.bring_ratings(period.games, past))
    return [sheet.lines[0] for sheet in sheets_of(rate_period(rules, lists[-1], period))]


def test_an_event_keeps_the_ratings_and_k_of_its_first_day():
    white, _ = in_may((2, 25), (3, 3))
    assert (white.own_rating, white.opponent_rating, white.k) == (1810, 1902, 40)
    white, _ = in_may((4, 2), (4, 9))
    assert (white.own_rating, white.opponent_rating, white.k) == (1830, 1904, 20)


def test_a_long_event_follows_the_list_of_each_day():
    white, _ = in_may((1, 10), (4, 20), day=(3, 15))
    assert (white.own_rating, white.opponent_rating) == (1820, 1903)


def test_an_event_from_before_a_first_rating_counts_for_the_newcomer_alone():
    white, black = in_may((1, 28), (2, 3))
    assert (white.counted, white.own_rating, white.opponent_rating) == (True, 1830, 1901)
    assert not black.counted


def test_an_event_that_missed_three_lists_is_never_rated():
    lines = in_may((1, 10), (1, 12))
    assert all(not line.counted and "too late" in str(line.note) for line in lines)


def test_the_sheet_says_why_k_is_what_it_is():
    before = standings({"rating": 1800, "games": 10}, {})
    outcome = rate("fide", before, against(1800, DRAW, 18) + against(1800, DRAW, 18, player=1))
    assert sentences(outcome)[:2] == [
        "K is 40, for a newcomer with under 30 games, §8.3.3.",
        "K × 18 games may not exceed 700, so K is at most 38, §8.3.3.",
    ]
    assert outcome.touched()["fide.k_limited"].tolist() == [0]
