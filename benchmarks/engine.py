"""The engine on 100,000 players and 1,000,000 games, beside plain Elo. Times are process CPU time.

By itself: `python -m benchmarks.engine [SCALE]`.
"""

import sys
import time
from collections.abc import Callable
from datetime import timedelta
from functools import partial
from importlib.util import find_spec
from typing import Any

import numpy as np

from benchmarks.periods import DATE, invent_period
from ratings.engine.columns import Facts, Games, Period, Standings
from ratings.engine.period import open_list, rate_period
from ratings.engine.registry import make_rules, rule_set_names

PLAYERS, GAMES = 100_000, 1_000_000
RIIX_BATCHES = (1, 25, 50, 100, 200, 400)
K = 20
TIMES_KBSB = {
    "multiplayer": 10,
    "elo": 10,
    "glicko2": 5,
    "glicko2-age": 5,
    "uschess": 20,
    "icu": 20,
}
TEN_YEARS, CLUB, GAMES_A_DAY = 3653, 60, 20


def measure(scale: float) -> list[dict[str, Any]]:
    """`target` is the most that `seconds` may be, as a multiple of `reference_seconds`."""
    players, games = max(int(PLAYERS * scale), 100), max(int(GAMES * scale), 1000)
    periods = {seats: invent_period(players, games, seats) for seats in (2, 4)}
    seconds = {}
    for name in rule_set_names():
        rules = make_rules(name)
        imported, period = periods[4 if rules.scoring == "placings" else 2]
        before = open_list(rules, imported, period).after
        seconds[name] = best_time(partial(rate_period, rules, before, period))

    def line(name: str, reference: str, reference_seconds: float, target: float) -> dict[str, Any]:
        return {
            "work": f"engine, {name}",
            "seconds": seconds[name],
            "reference": reference,
            "reference_seconds": reference_seconds,
            "target": target,
        }

    before, period = periods[2]
    lines = [line("kbsb", *library, 1 / 6) for library in _libraries(players, period.games)]
    lines.append(line("kbsb", "plain Elo in bare NumPy", _bare_numpy(before, period.games), 6))
    days = max(int(TEN_YEARS * scale), 100)
    seconds_for = {count: _club_evenings(count) for count in (days, days // 10)}
    years = line("elo", "a tenth of the days", seconds_for[days // 10], 12)
    lines.append(years | {"work": f"engine, elo, {days} days", "seconds": seconds_for[days]})
    return lines + [
        line(name, "kbsb", seconds["kbsb"], TIMES_KBSB.get(name, 3))
        for name in seconds
        if name != "kbsb"
    ]


def best_time(work: Callable[[], object], runs: int = 5) -> float:
    times = []
    for _ in range(runs):
        start = time.process_time()
        work()
        times.append(time.process_time() - start)
    return min(times)


def _club_evenings(days: int) -> float:
    """One period in which a club plays every day, with all of `elo`'s options on."""
    random, count = np.random.default_rng(8), days * GAMES_A_DAY
    white = random.integers(CLUB, size=count)
    games = Games.build(
        count,
        white=white,
        black=(white + random.integers(1, CLUB, count)) % CLUB,
        score=random.integers(3, size=count),
        day=DATE.toordinal() - days + np.arange(count) // GAMES_A_DAY,
    )
    rules = make_rules("elo", {"k_newcomer": 64, "floor": 1400, "rank_games": 5})
    period = Period(DATE, DATE - timedelta(days=days), games, Facts.build(CLUB))
    return best_time(partial(rate_period, rules, Standings.build(CLUB), period))


def _bare_numpy(before: Standings, games: Games) -> float:
    """No rules, no working, and one K: the least that rating these games can cost."""
    players = len(before)
    white, black = games.white % players, games.black % players

    def rate() -> object:
        ratings = before.rating.astype(np.float64)
        expected = 1 / (1 + 10 ** ((ratings[black] - ratings[white]) / 400))
        change = K * (games.score / 2 - expected)
        return ratings + np.bincount(white, change, players) - np.bincount(black, change, players)

    return best_time(rate)


def _libraries(players: int, games: Games) -> list[tuple[str, float]]:
    """Those that are installed. They know no guests, so the last player stands in."""
    pairs = np.column_stack([games.white, games.black]) % players
    pairs, scores = pairs[pairs[:, 0] != pairs[:, 1]], games.score[pairs[:, 0] != pairs[:, 1]] / 2
    timed = []
    if find_spec("riix"):
        trials = slice(len(pairs) // 10)
        batch = min(RIIX_BATCHES, key=partial(_riix, players, pairs[trials], scores[trials]))
        name = f"plain Elo in riix, batches of {batch}"
        timed.append((name, _riix(players, pairs, scores, batch)))
    if find_spec("elote"):
        timed.append(("plain Elo in elote", _elote(players, pairs.tolist(), scores.tolist())))
    return timed


def _riix(players: int, pairs: Any, scores: Any, batch: int) -> float:
    from riix.models.elo import Elo

    method, size = ("iterative", len(pairs)) if batch == 1 else ("batched", batch)
    model = Elo(list(range(players)), k=K, update_method=method)

    def rate() -> None:
        for first in range(0, len(pairs), size):
            model.fit_batch(pairs[first : first + size], scores[first : first + size])

    return best_time(rate, runs=2)


def _elote(players: int, pairs: list[list[int]], scores: list[float]) -> float:
    from elote import EloCompetitor

    field = [EloCompetitor(1500, k_factor=K) for _ in range(players)]

    def rate() -> None:
        for (white, black), score in zip(pairs, scores, strict=True):
            if score == 1:
                field[white].beat(field[black])
            elif score == 0:
                field[black].beat(field[white])
            else:
                field[white].tied(field[black])

    return best_time(rate, runs=1)


if __name__ == "__main__":
    for row in measure(float(sys.argv[1]) if sys.argv[1:] else 1):
        ratio = row["seconds"] / row["reference_seconds"]
        print(
            "{work:22} {seconds:6.3f} s  {reference:35} {reference_seconds:6.3f} s".format(**row),
            f" ratio {ratio:5.2f}, target {row['target']:.2f}",
        )
