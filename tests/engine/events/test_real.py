"""Published figures of US Chess and of the Irish Chess Union."""

import json
from datetime import date

import numpy as np
import pytest

from ratings.engine.columns import GUEST, MILLION
from tests.engine.build import DAY, game, rate, standings
from tests.shared import shared_path


def cases(name):
    sets = json.loads(shared_path("rules", "cases", f"{name}.json").read_text())["sets"]
    return {each["set"]: each for each in sets}


def us_misses(case, with_hidden=True):
    """How far each of our ratings is from the published one."""
    hidden, rows = case.get("inferred", {}) if with_hidden else {}, []
    for player in case["players"]:
        fitted = hidden.get(str(player["no"]), {})
        exact = round((player["before"] or fitted.get("initial", 0)) * MILLION)
        rating = (exact + MILLION // 2) // MILLION
        rows.append(
            {
                "rating": rating,
                "rating_fraction": exact - rating * MILLION,
                "games": 99 if player["games_before"] is None else player["games_before"],
                "state": f"uschess floor={fitted.get('floor', 0)} only={fitted.get('past')}",
            }
        )
    row_of = {player["no"]: row for row, player in enumerate(case["players"])}
    games = [game(row_of[one], row_of[other], 2 * score) for one, other, score in case["games"]]
    options = {
        "bonus_threshold": case["bonus_threshold"],
        "dual_rated": bool(case["dual_rated"]) and case["list"] == "regular",
    }
    after = rate("uschess", standings(*rows), games, options).after
    exact = after.rating + after.rating_fraction / MILLION * (case["decimals"] > 0)
    return np.abs(exact - [player["after"] for player in case["players"]])


@pytest.mark.parametrize("name", ["u1500-2025", "extra-2026"])
def test_us_sections_that_need_nothing_hidden(name):
    assert us_misses(cases("uschess")[name], with_hidden=False).max() <= 0.02


def test_us_sections_with_their_floors_pasts_and_starts():
    misses = np.concatenate(
        [us_misses(each) for each in cases("uschess").values() if each["ended"]]
    )
    assert (len(misses), (misses > 0.02).sum(), (misses > 0.03).sum()) == (174, 1, 0)


def test_an_older_us_table_in_whole_numbers():
    misses = us_misses(cases("uschess")["swiss-64-undated"], with_hidden=False)
    assert ((misses == 0).sum(), (misses <= 1).sum()) == (51, 62)
    assert us_misses(cases("uschess")["swiss-64-undated"]).max() == 1


def irish_misses(case):
    players = case["players"]
    rows = [
        {
            "rating": each.get("before", 0),
            "games": 99 if "k" in each else each.get("games_before", 0),
        }
        for each in players
    ]
    seats = {
        each["no"]: (GUEST, each["no"], each["before"])
        if each["kind"] == "foreign"
        else (row, 0, 0)
        for row, each in enumerate(players)
    }
    names = ["white", "white_guest", "white_rating", "black", "black_guest", "black_rating"]
    games = [
        dict(zip(names, seats[one] + seats[other], strict=True), score=2 * score)
        for one, other, score in case["games"]
    ]
    facts = {
        "age": [15 * (each.get("k") == 40) for each in players],
        "joined": [(DAY - 400) * (each.get("k") == 32) for each in players],
    }
    after = rate(
        "icu", standings(*rows), games, {"floor": 0}, facts=facts, day=date(2026, 3, 1)
    ).after
    return [
        abs(rating - (each["after"] or 0))
        for each, rating in zip(players, after.rating.tolist(), strict=True)
        if "after" in each
    ]


def test_real_irish_events():
    misses = {name: irish_misses(each) for name, each in cases("icu").items() if each["real_event"]}
    every = [miss for each in misses.values() for miss in each]
    assert (len(every), every.count(0), every.count(1)) == (84, 78, 1)
    assert [name for name, each in misses.items() if any(each)] == ["club-2009-h"]


def test_made_up_irish_events():
    made_up = [each for each in cases("icu").values() if not each["real_event"]]
    assert sorted(miss for each in made_up for miss in irish_misses(each)) == [0] * 15 + [1]
