"""A seeded players file, and a quarter's games among them."""

import csv
from datetime import date, timedelta
from pathlib import Path
from random import Random

from ratings.desk.demo import names

OPENING, PUBLISHED, NEXT = date(2024, 1, 1), date(2024, 4, 1), date(2024, 7, 1)
FIELD, ROUNDS = 100, 8
RESULTS = ["1-0", "1/2-1/2", "0-1"]


def write_players(path: Path, players: int) -> None:
    random = Random(1)
    with path.open("w", newline="", encoding="utf-8") as file:
        table = csv.writer(file)
        table.writerow(["id", "name", "club", "birth_year", "sex", "rating", "games"])
        for number in range(1, players + 1):
            sex, games = "F" if random.random() < 0.12 else "M", int(random.expovariate(1 / 200))
            rating = max(1150, round(random.gauss(1680, 270))) if games >= 10 else ""
            club, born = 100 + random.randrange(players // 40 + 1), random.randint(1940, 2016)
            table.writerow(
                [number, names.person(random, sex), club, born, sex, rating, games if rating else 0]
            )


def write_games(
    path: Path,
    players: int,
    games: int,
    start: date = OPENING,
    size: int = FIELD,
    rounds: int = ROUNDS,
) -> None:
    """Tournaments of `size` players and so many rounds, with their players drawn from everyone."""
    random = Random(start.toordinal())
    with path.open("w", newline="", encoding="utf-8") as file:
        table = csv.writer(file)
        table.writerow(["tournament", "date", "round", "white", "black", "result"])
        half = min(size, players) // 2
        for game in range(games):
            tournament, within = divmod(game, half * rounds)
            round_, board = divmod(within, half)
            if not within:
                field = random.sample(range(1, players + 1), 2 * half)
            day = start + timedelta(days=tournament % 75 + round_)
            white, black = field[board], field[half + (board + round_) % half]
            name = f"Open {start} {tournament + 1}"
            table.writerow([name, day, round_ + 1, white, black, random.choice(RESULTS)])
