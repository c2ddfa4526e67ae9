"""Seeded periods for each rule set, and the plain version that it must equal."""

import numpy as np

from ratings.engine.columns import GUEST
from ratings.engine.period import open_list
from ratings.engine.registry import make_rules
from tests.engine.build import DAY, game, period_of, standings
from tests.engine.plain import chess, elo, glicko, icu, kbsb, kndb, multiplayer, uschess

YES_NO = [False, True]
CURVE = {"curve": ["normal", "linear"]}
SHORT_CAREERS = {"recalculation_games": [25, 4], "recalculation_change": [150, 40]}
PRACTICE = ["edge_in_higher_band", "split_at_edge", "floor_start_value", "keep_nearer_result"]
GLICKO = {
    "tau": [0.5, 0.5, 1.2, 0],
    "highest_deviation": [0, 350],
    "white_advantage": [0, 0, 30],
    "scoring": ["chess", "draughts"],
}
PLAIN = {
    "kbsb": (kbsb.rate, dict.fromkeys([*PRACTICE, "count_new_opponents"], YES_NO) | SHORT_CAREERS),
    "kbsb-practice": (kbsb.rate, SHORT_CAREERS),
    "fide": (chess.fide, {"time_control": ["standard", "rapid", "blitz"]}),
    "fide-classic": (
        chess.classic,
        {"expectancy": ["average", "per_game"], "round_expected": ["no", "nearest", "inward"]},
    ),
    "glicko2": (glicko.rate, GLICKO | {"period_days": [0, 0, 7]}),
    "glicko2-age": (glicko.rate, GLICKO | {"senior_loss": [0, 11], "opponents_share": [80, 0]}),
    "harkness": (chess.harkness, {}),
    "kndb-v3": (kndb.v3, CURVE | {"first_rating": ["average", "performance"]}),
    "kndb-2022": (kndb.table_2022, CURVE | {"absolute_rise": YES_NO}),
    "multiplayer": (multiplayer.rate, {"method": ["table", "formula"]}),
    "uschess": (
        uschess.rate,
        {"dual_rated": YES_NO, "bonus_threshold": [0, 0, 14], "floor": [100, 100, 0]}
        | dict.fromkeys(["bonus", "earned_floors", "outside_ratings"], (True, True, False)),
    ),
    "icu": (icu.rate, {"bonus": [True, True, False], "floor": [400, 0], "full_games": [20, 9]}),
    "elo": (
        elo.rate,
        {"k": [32, 33, 10], "k_newcomer": [0, 50], "floor": [0, 1400], "rank_games": [0, 10]}
        | {"scoring": ["chess", "draughts"]},
    ),
}
EDGES = [300, 1150, 1200, 1400, 1600, 2000, 2200, 2300, 2400, 2600, 2650]
COUNTS = [0, 1, 4, 8, 10, 11, 17, 18, 19, 20, 24, 25, 29, 30, 80, 81, 97, 124, 125, 296, 300, 500]


def invent(name, seed):
    """Rules, standings and a period, crowded around the figures at which rules change."""
    random = np.random.default_rng(seed)

    def pick(values):
        return values[random.integers(len(values))]

    def rating():
        return pick(EDGES) + pick([0, 0, 1, -1, int(random.integers(-90, 90))])

    def player():
        games, rated = pick(COUNTS), random.random() < 0.75
        games = games if rated else games % 10
        totals = {
            "opponents_total": games * rating(),
            "half_points": random.integers(2 * games + 1),
        }
        return {"rating": rating() * rated, "games": games, "peak_rating": rating(), **totals}

    def one_game():
        white, black = random.choice(range(GUEST, len(before)), 2, replace=False)
        brought = {
            "white_rating" if white == GUEST else "black_rating": pick([0, rating(), rating()])
        }
        more = {
            "event": random.integers(3),
            "table": random.integers(4),
            "played": random.random() < 0.95,
        }
        if name == "elo":
            more["day"] = DAY - (more["table"] or random.integers(6))
        return game(
            white, black, pick([0, 1, 2, 2]), **more, **(brought if GUEST in (white, black) else {})
        )

    rules = make_rules(name, {key: pick(values) for key, values in PLAIN[name][1].items()})
    before = standings(*(player() for _ in range(random.integers(1, 8))))
    facts = {
        "junior": random.random(len(before)) < 0.3,
        "standard_rating": [pick([0, rating()]) for _ in range(len(before))],
    }
    period = period_of(before, [one_game() for _ in range(pick([0, 3, 12, 40, 90]))], facts)
    if rules.keeps_deviations:
        add_uncertainty(random, before, period)
    return rules, open_list(rules, before, period).after, period


def add_uncertainty(random, before, period):
    count = len(before)
    before.rating_fraction[:] = random.integers(-500_000, 500_000, count)
    before.deviation[:] = random.integers(20e6, 400e6, count) * (random.random(count) < 0.8)
    before.volatility[:] = random.integers(2e7, 2e8, count) * (random.random(count) < 0.8)
    before.last_played[:] = random.choice([0, DAY - 1000, DAY - 100, DAY - 10], count)
    period.facts.age[:] = random.choice([0, 6, 9, 15, 31, 32, 59, 60], count)
    period.games.day[:] -= random.integers(30, size=len(period.games), dtype=np.int32)
