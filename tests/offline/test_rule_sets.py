"""The published examples of the other rule sets, from files."""

import json

import pytest

from tests.shared import shared_path

DRAUGHTS_OPPONENTS = [1265, 1426, 1281, 1285, 1347, 1540, 1558, 1362, 1343]
DRAUGHTS_RESULTS = ["2-0", "1-1", "1-1", "2-0", "2-0", "1-1", "1-1", "1-1", "2-0"]


def test_a_real_round_robin_gives_fides_ratings(rate):
    case = json.loads(shared_path("rules", "cases", "fide_other.json").read_text())["round_robin"]
    results = {1: "1-0", 0.5: "1/2-1/2", 0: "0-1"}
    printed = rate(
        "date,round,white,black,result\n"
        + "".join(
            f"2025-10-15,{game['round']},{game['white']},{game['black']},"
            f"{results[game['white_score']]}\n"
            for game in case["games"]
        ),
        players="id,name,rating\n"
        + "".join(f"{each['player']},Player,{each['rating']}\n" for each in case["players"]),
        rules="fide",
        day="2025-11-01",
    )
    expected = {
        str(each["player"]): str(each["new_rating"])
        for each in case["players"]
        if not each["other_events_total"]
    }
    assert len(expected) == 10
    assert expected.items() <= printed.columns("rating").items()


@pytest.mark.parametrize("curve", ["normal", "linear"])
@pytest.mark.parametrize(("repeats", "expected"), [(1, "1552 209"), (4, "1554 236")])
def test_draughts(rate, curve, repeats, expected):
    """The nine games gain 0.47 on the curve and 0.49 on the line, which four times over shows."""
    games = "".join(
        f"2025-02-01,1,Guest {rating},{result},{rating}\n"
        for rating, result in zip(DRAUGHTS_OPPONENTS, DRAUGHTS_RESULTS, strict=True)
    )
    printed = rate(
        "date,white,black,result,black_rating\n" + games * repeats,
        players="id,name,rating,games\n1,An,1552,200",
        rules="kndb-v3",
        day="2025-07-01",
        flags=["--option", f"curve={curve}"],
    )
    assert printed.columns("rating", "games") == {"1": expected}


@pytest.mark.parametrize(
    ("places", "method", "change"),
    [
        ("1234", "table", "22"),
        ("1234", "formula", "23"),
        ("4123", "table", "-26"),
        ("2421", "table", "-2"),
    ],
)
def test_a_table_of_four(rate, places, method, change):
    rows = [f"2025-03-01,1,{player},{place}" for player, place in zip("MABC", places, strict=True)]
    printed = rate(
        "\n".join(["date,game,player,place", *rows]),
        players="id,name,rating,games\nM,Me,1600,9\nA,An,1650,9\nB,Bo,1570,9\nC,Cis,1525,9",
        rules="multiplayer",
        flags=["--option", f"method={method}"],
    )
    assert printed.columns("change", "games")["M"] == f"{change} 10"
