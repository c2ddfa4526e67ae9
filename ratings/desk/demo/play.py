"""One event, played out: a Swiss, a round of the league, or tables of a board game."""

from collections.abc import Sequence
from datetime import date
from itertools import combinations
from random import Random

from ratings.formats.event import Bye, Event, Pairing

WHITE_ADVANTAGE = 30
FORFEITS = 0.012
SEATS = 4


def add_game(
    random: Random,
    event: Event,
    strengths: Sequence[float],
    pair: tuple[int, int],
    round_: int,
    day: date,
) -> Pairing:
    white, black = pair
    expected = 1 / (1 + 10 ** ((strengths[black] - strengths[white] - WHITE_ADVANTAGE) / 400))
    draws = min(expected, 1 - expected) * (1.0 if event.category == "draughts" else 0.6)
    luck = random.random()
    score = 2 if luck < expected - draws / 2 else 1 if luck < expected + draws / 2 else 0
    played = score == 1 or random.random() > FORFEITS
    event.pairings.append(Pairing(white, black, score, 2 - score, played, round_, day))
    return event.pairings[-1]


def play_swiss(
    random: Random, event: Event, strengths: Sequence[float], days: Sequence[date]
) -> None:
    size = len(strengths)
    points, whites = [0] * size, [0] * size
    met: list[set[int]] = [set() for _ in range(size)]
    for round_, day in enumerate(days, 1):
        waiting = sorted(range(size), key=lambda index: points[index] + random.random())
        while waiting:
            first = waiting.pop()
            second = next((other for other in reversed(waiting) if other not in met[first]), None)
            if second is None:
                event.byes.append(Bye(first, round_, 2))
                points[first] += 2
                continue
            waiting.remove(second)
            white, black = (first, second) if whites[first] <= whites[second] else (second, first)
            game = add_game(random, event, strengths, (white, black), round_, day)
            met[white].add(black)
            met[black].add(white)
            whites[white] += 1
            points[white] += game.white_score
            points[black] += game.black_score


def play_tables(
    random: Random, event: Event, strengths: Sequence[float], days: Sequence[date]
) -> None:
    table = 0
    for round_, day in enumerate(days, 1):
        seated = random.sample(range(len(strengths)), len(strengths))
        for start in range(0, len(seated) - 1, SEATS):
            table += 1
            finish = sorted(
                seated[start : start + SEATS],
                key=lambda index: -random.gauss(strengths[index], 300),
            )
            event.pairings += [
                Pairing(
                    *(finish[higher], finish[lower], 2, 0),
                    round=round_,
                    day=day,
                    colours_known=False,
                    table=table,
                    white_place=higher + 1,
                    black_place=lower + 1,
                )
                for higher, lower in combinations(range(len(finish)), 2)
            ]
