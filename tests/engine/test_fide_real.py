"""FIDE's own tables, sheets and lists."""

import csv
import json
from datetime import date
from decimal import Decimal

import numpy as np

from ratings.engine.arithmetic import divide_half_away
from ratings.engine.tables import difference_for, expectancy
from tests.engine.build import against, game, rate, sheets_of, standings
from tests.shared import shared_path

CAREER_WITH_K = {
    10: {"games": 99, "peak_rating": 2400},
    15: {"games": 99},
    20: {"games": 99},
    40: {},
}


def cases(name):
    return json.loads(shared_path("rules", "cases", name).read_text(), parse_float=Decimal)


def table(name):
    return list(csv.DictReader(shared_path("rules", name).read_text().splitlines()))


def games_of(case, **more):
    return [
        against(one["opponent_rating"], int(2 * one["score"]), **more)[0] for one in case["games"]
    ]


def total(sheet):
    return sum(line.change for line in sheet.lines)


def test_the_two_tables():
    for row in table("difference_to_expectancy.csv"):
        gaps = np.arange(int(row["from"]), int(row["to"] or 5000) + 1)
        assert set(expectancy(gaps).tolist()) == {100 * Decimal(row["higher"])}
        assert set(expectancy(-gaps).tolist()) == {100 * Decimal(row["lower"])}
    offsets = [int(row["dp"]) for row in table("score_to_difference.csv")]
    assert difference_for(np.arange(101)).tolist() == offsets


def check_sheet(case, name, options=None):
    games = []
    for number, event in enumerate(case["events"]):
        start = date.fromisoformat(event["start_month"] + "-15").toordinal()
        games += games_of(event, event=number, event_start=start, white_rating=event["own_rating"])
    last = case["events"][-1]
    old = case.get("previous_rating", last["own_rating"])
    outcome = rate(
        name, {"rating": old, **CAREER_WITH_K[case.get("listed_k", last["k"])]}, games, options
    )
    sheet = sheets_of(outcome)[0]
    printed = [(one["change"], event["k"]) for event in case["events"] for one in event["games"]]
    assert [(line.change / line.k, line.k) for line in sheet.lines] == printed, case["case"]
    assert total(sheet) == case["period_total"]
    if case["list_change_reproduces"]:
        assert outcome.after.rating[0] - old == case["list_change"], case["case"]


def test_sheets_since_march_2024():
    recent = [case for case in cases("fide_sheets.json") if case["period"] > "2024-03"]
    assert len(recent) == 17
    for case in recent:
        check_sheet(case, "fide")


def test_sheets_of_2008_and_2009():
    early = [case for case in cases("fide_sheets.json") if case["period"] < "2010"]
    assert len(early) == 8
    for case in early:
        cap = 350 if case["period"] < "2009-07" else 400
        check_sheet(case, "fide-classic", {"expectancy": "per_game", "cap": cap})


def test_the_round_robin_of_2025():
    event = cases("fide_other.json")["round_robin"]
    players = event["players"]
    before = standings(*({"rating": one["rating"], **CAREER_WITH_K[one["k"]]} for one in players))
    games = [
        game(g["white"] - 1, g["black"] - 1, int(2 * g["white_score"])) for g in event["games"]
    ]
    outcome = rate("fide", before, games)
    assert [total(sheet) for sheet in sheets_of(outcome)] == [one["event_total"] for one in players]
    only_this = [row for row, one in enumerate(players) if not one["other_events_total"]]
    assert len(only_this) == 10
    assert outcome.after.rating[only_this].tolist() == [players[n]["new_rating"] for n in only_this]


def test_a_published_first_rating():
    (case,) = cases("fide_other.json")["first_ratings"]["cases"]
    after = rate("fide", {}, games_of(case)).after
    assert after.rating[0] == case["published_rating"]
    assert sheets_of(rate("fide", after, against(1900, 1)))[0].lines[0].k == case["published_k"]


def test_printed_examples():
    for case in cases("fide_other.json")["worked_examples"]["cases"]:
        options = {"expectancy": "per_game", "cap": case["cap"], "k": case["k"]}
        outcome = rate(
            "fide-classic", {"rating": case["own_rating"], "games": 99}, games_of(case), options
        )
        if "total" in case:
            assert total(sheets_of(outcome)[0]) == case["total"]
        else:
            assert outcome.after.rating[0] - case["own_rating"] == case["rounded_change"]


def test_negative_halves():
    halves = cases("fide_other.json")["negative_halves"]["cases"]
    totals = np.array([int(100 * case["period_total"]) for case in halves])
    assert divide_half_away(totals, 100).tolist() == [case["list_change"] for case in halves]
