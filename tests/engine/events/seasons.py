"""Seeded seasons of small events, with juniors, newcomers, guests, forfeits and penalties."""

import random
from datetime import date, timedelta

import numpy as np

from ratings.engine.columns import GUEST, Facts, Games, Period
from ratings.engine.period import open_list
from ratings.engine.registry import make_rules
from tests.engine.build import game, standings, table
from tests.engine.invented import PLAIN

FIRST, LAST = date(2024, 12, 1), date(2025, 2, 1)
RATINGS = [0, 0, 110, 420, 900, 1400, 1405, 1500, 1500, 1610, 2050, 2099, 2100, 2300, 2400, 2690]
COUNTS = [0, 1, 8, 9, 19, 20, 25, 26, 60, 60, 60, 60]


class Season:
    def __init__(self, name, seed):
        self.chance = chance = random.Random(seed)
        options = {key: chance.choice(values) for key, values in PLAIN[name][1].items()}
        self.rules = make_rules(name, options)
        level, count = chance.choice(RATINGS[2:]), chance.randint(4, 24)
        ratings = [chance.choice([level, chance.choice(RATINGS)]) for _ in range(count)]
        rows = [
            {
                "rating": each,
                "games": chance.choice(COUNTS),
                "peak_rating": each + chance.randrange(300),
            }
            for each in ratings
        ]
        self.born = np.array([chance.choice([0, 1970, 2003, 2004, 2005, 2016]) for _ in rows])
        eight_years_ago = date(2017, 1, 1).toordinal()
        self.facts = {
            "joined": [chance.choice([0, eight_years_ago + chance.randint(-40, 40)]) for _ in rows],
            "fide_rating": [chance.choice([0, 0, 0, 1900]) for _ in rows],
            "standard_rating": [chance.choice([0, 0, 0, 1100]) for _ in rows],
        }
        ends = sorted(chance.randrange(FIRST.toordinal(), LAST.toordinal()) for _ in range(6))
        games = [each for event, end in enumerate(ends) for each in self._event(event, end, count)]
        self.games = table(Games, sorted(games, key=lambda each: each["day"]))
        opening = self.period(FIRST - timedelta(1), FIRST)
        self.before = open_list(self.rules, standings(*rows), opening).after

    def period(self, previous=FIRST, day=LAST):
        ends = self.games.event_end
        games = self.games.take((ends >= previous.toordinal()) & (ends < day.toordinal()))
        facts = Facts.build(len(self.born), age=self.rules.ages(self.born, day), **self.facts)
        return Period(day, previous, games, facts)

    def _event(self, event, end, count):
        chance = self.chance
        members = chance.sample(range(count), chance.randint(2, min(count, 8)))
        field = [(row, 0, 0) for row in members]
        guests = [(GUEST, number, chance.choice([0, 1500, 1800])) for number in (1, 2, 0)]
        field += guests[: chance.randrange(4)]
        rounds = chance.choice([1, 3, 5, 6, 7])
        dates = {"event": event, "event_start": end - 3 * rounds, "event_end": end}
        for day in range(end - 3 * rounds, end, 3):
            order = chance.sample(range(len(field)), len(field))
            for first, second in zip(order[::2], order[1::2], strict=False):
                score = chance.choice([0, 1, 2, *[2 * (first < second)] * 4])
                more = {"day": day, "played": chance.random() < 0.95, **dates}
                more["withheld"] = int(score < 2 and chance.random() < 0.03)
                for side, place in (("white", first), ("black", second)):
                    _, more[f"{side}_guest"], more[f"{side}_rating"] = field[place]
                yield game(field[first][0], field[second][0], score, **more)
