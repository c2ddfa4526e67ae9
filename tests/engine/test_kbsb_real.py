"""The Belgian federation's own published figures."""

import csv
import json
from datetime import date
from decimal import Decimal

import pytest

from ratings.engine.columns import GUEST
from tests.engine.build import against, game, rate, sheets_of, standings
from tests.shared import shared_path

SCORES = {"1-0": 2, "1/2-1/2": 1, "0-1": 0}


def read(name):
    with shared_path("rules", "cases", "kbsb_2022_04", name).open() as file:
        return list(csv.DictReader(file))


@pytest.mark.parametrize(("rules", "agreeing"), [("kbsb-practice", 2818), ("kbsb", 2550)])
def test_the_quarter_of_april_2022(rules, agreeing):
    players = read("players.csv")
    row = {player["id"]: number for number, player in enumerate(players)}
    before = standings(
        *(
            {
                "rating": int(player["rating"] or 0),
                "games": int(player["games"]),
                "opponents_total": int(player["opponents_total"] or 0),
                "half_points": int(2 * float(player["points"] or 0)),
            }
            for player in players
        )
    )
    games = [
        game(
            row.get(each["white"], GUEST),
            row.get(each["black"], GUEST),
            SCORES[each["result"]],
            white_rating=int(each["white_rating"] or 0),
            black_rating=int(each["black_rating"] or 0),
        )
        for each in sorted(read("games.csv"), key=lambda each: each["date"])
    ]
    after = rate(rules, before, games, day=date(2022, 4, 1), previous=date(2022, 1, 1)).after
    same = [
        (after.rating[row[each["id"]]], after.games[row[each["id"]]])
        == (int(each["rating"] or 0), int(each["games"]))
        for each in read("expected.csv")
    ]
    assert (sum(same), len(same)) == (agreeing, 2818)


def test_every_published_sheet():
    text = shared_path("rules", "cases", "kbsb_sheets.json").read_text()
    cases = json.loads(text, parse_float=Decimal)
    assert len(cases) == 378
    for case in cases:
        before = {
            "rating": case["old_rating"],
            "games": case["old_games"],
            "opponents_total": case.get("carry_opponent_sum", 0),
            "half_points": int(2 * case.get("carry_score", 0)),
        }
        games = [against(one["opponent_rating"], int(2 * one["score"]))[0] for one in case["games"]]
        outcome = rate("kbsb-practice", before, games)
        after = outcome.after
        assert (after.rating[0], after.games[0]) == (case["new_rating"], case["new_games"]), case
        printed = [(one.get("printed_expected"), one.get("printed_k")) for one in case["games"]]
        assert [(line.expected, line.k) for line in sheets_of(outcome)[0].lines] == printed, case
