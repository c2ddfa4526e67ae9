"""Youth is 1 up to age 9, and falls by 1/23 a year."""

from datetime import date, timedelta

import numpy as np
import pytest

from ratings.engine.portable import exact_ratings
from ratings.engine.registry import make_rules
from tests.engine.build import DAY, DRAW, against, rate, same_standings, sentences, standings

RATED = {"rating": 1500, "deviation": 60_000_000, "last_played": DAY - 73}


def aged(age, before=RATED, games=None, **more):
    games = against(1500, DRAW) if games is None else games
    return rate("glicko2-age", before, games, facts={"age": age}, **more)


def test_a_childs_sheet_explains_the_deviation_and_the_gain():
    # √(60² + 95² × 90 ÷ 365.25) = 76.31, and 1.3 + 50 × 73 ÷ 365.25 = 11.29.
    said = sentences(aged(9))
    assert said[0].endswith("a youth of 1.00 takes the deviation from 60.00 to 76.31.")
    assert said[4].endswith(
        "1.00 × (1.3 × 1 + 50 × 73 ÷ 365.25) = +11.29, which takes 1500.00 to 1511.29."
    )


def test_a_newcomer_starts_from_their_age_and_their_opponents():
    assert sentences(aged(9, {}, against(1000, DRAW)))[:3] == [
        "Young newcomers tend to be weaker than adults, so the start for this age is 1220.",
        "Newcomers tend to meet their equals, so the start moves 80 percent of the way from 1220 "
        "to the opponents' average of 1000.",
        "The first games are rated from 1044 ± 350.",
    ]


@pytest.mark.parametrize("before", [RATED, {}])
def test_an_unknown_age_counts_as_adult(before):
    same_standings(aged(0, before).after, aged(32, before).after)
    assert any("counts as an adult" in said for said in sentences(aged(0, before)))


def test_without_games_a_childs_rating_stays():
    assert exact_ratings(aged(9, games=[]).after).tolist() == [1500]


def test_the_list_of_new_year_rates_the_age_of_the_year_before():
    days = {"day": date(2027, 1, 1), "previous": date(2026, 10, 3)}
    same_standings(aged(21, **days).after, aged(20).after)


def test_seniors_lose_points_only_where_a_list_asks_for_it():
    assert exact_ratings(aged(60).after).tolist() == [1500]
    after = aged(60, options={"senior_loss": 10}).after
    assert exact_ratings(after)[0] == pytest.approx(1500 - 730 / 365.25)


@pytest.mark.parametrize(("loss", "stored"), [(0, [0, 12, 33, 33, 33]), (10, [0, 12, 33, 33, 61])])
def test_ages_are_stored_no_finer_than_they_count(loss, stored):
    rules, born = (
        make_rules("glicko2-age", {"senior_loss": loss}),
        np.array([0, 2014, 1990, 1970, 1940]),
    )
    assert rules.ages(born, date(2026, 4, 1)).tolist() == stored


@pytest.mark.parametrize("step", [1, 7, 28, 84])
def test_the_calendar_changes_neither_the_growth_nor_the_gain(step):
    first, options = date(2026, 1, 5), {"tau": 0}
    idle = playing = standings(RATED | {"last_played": first.toordinal() - 1})
    gained = 0
    for start in range(0, 84, step):
        days = {"previous": first + timedelta(start), "day": first + timedelta(start + step)}
        played = [day for day in (3, 20, 21, 69) if start <= day < start + step]
        games = [
            each for day in played for each in against(1500, DRAW, day=first.toordinal() + day)
        ]
        idle = aged(9, idle, [], options=options, **days).after
        outcome = aged(9, playing, games, options=options, **days)
        playing = outcome.after
        gained += sum(
            each.figures["change"][0]
            for each in outcome.working.steps
            if each.kind.code == "glicko.youth_gains"
        )
    assert idle.deviation[0] / 1e6 == pytest.approx(
        (60**2 + 95**2 * 84 / 365.25 + 8.68589**2 * 2.8) ** 0.5
    )
    assert gained / 100 == pytest.approx(4 * 1.3 + 50 * 70 / 365.25, abs=0.02)
