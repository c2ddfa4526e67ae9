"""A seeded period in memory, with newcomers, guests and forfeits, so that the rules all work."""

from datetime import date
from itertools import combinations

import numpy as np

from ratings.engine.columns import GUEST, Facts, Games, Period, Standings

PREVIOUS_DATE, DATE = date(2026, 1, 1), date(2026, 4, 1)
FIELD = 40
"""Players in a tournament."""
ROUNDS = {2: 9, 4: 3}
"""By the number of seats at a table: 180 games or pairs in a tournament, either way."""


def invent_period(players: int, games: int, seats: int) -> tuple[Standings, Period]:
    random = np.random.default_rng(8)
    strength = random.normal(1750, 280, players).clip(900, 2800).astype(np.int32)
    count = np.where(
        random.random(players) < 0.1,
        random.integers(0, 20, players),
        20 + random.exponential(250, players).astype(np.int32),
    )
    standings = Standings.build(
        players,
        rating=strength * (count >= 10),
        games=count,
        opponents_total=strength * count,
        half_points=count,
        last_played=PREVIOUS_DATE.toordinal() - random.integers(0, 400, players),
    )
    facts = Facts.build(players, junior=random.random(players) < 0.2)
    facts.age[:] = np.where(facts.junior, 8 + np.arange(players) % 10, 33)
    facts.joined[::3] = PREVIOUS_DATE.toordinal() - np.arange(0, players, 3) % 3000
    return standings, Period(DATE, PREVIOUS_DATE, _games(random, strength, games, seats), facts)


def _games(random: np.random.Generator, strength: np.ndarray, count: int, seats: int) -> Games:
    first, second = np.array(list(combinations(range(seats), 2))).T
    rounds, tables = ROUNDS[seats], FIELD // seats
    events = -(-count // (rounds * tables * len(first)))
    fields = np.array([random.choice(len(strength), FIELD, replace=False) for _ in range(events)])
    seated = random.permuted(np.repeat(fields, rounds, axis=0), axis=1).reshape(-1, seats)
    form = strength[seated] + random.normal(0, 200, seated.shape)
    white, black = seated[:, first].ravel(), seated[:, second].ravel()
    lead = (form[:, first] - form[:, second]).ravel()
    table = np.repeat(np.arange(len(seated)), len(first))
    event, round_number = np.divmod(table // tables, rounds)
    start = PREVIOUS_DATE.toordinal() + event * 80 // events
    guest = random.random(len(white)) < 0.04
    games = Games.build(
        len(white),
        white=white,
        black=np.where(guest, GUEST, black),
        black_rating=strength[black] * guest,
        score=np.digitize(lead, [-90, 90]),
        played=random.random(len(white)) < 0.98,
        day=start + round_number,
        event=event,
        event_start=start,
        event_end=start + rounds - 1,
        table=(table + 1) * (seats > 2),
    )
    return games.take(np.argsort(games.day[:count], kind="stable"))
