"""Federations of players whose true strength is known, in memory."""

from dataclasses import dataclass, replace
from datetime import date

import numpy as np

from ratings.engine.calendars import Calendar
from ratings.engine.columns import Facts, Games, Period, Standings
from ratings.engine.packing import SheetIds
from ratings.engine.period import rate_period
from ratings.engine.registry import make_rules
from ratings.lab.past import Past
from ratings.lists.compute.inputs import Inputs

FIELD, ROUNDS = 20, 7
START = date(2020, 1, 1)


def results(random, ahead):
    """Half points, with Elo's logistic expectation and up to three draws in ten."""
    expected = 1 / (1 + 10 ** (-ahead / 400))
    draws = 1.2 * expected * (1 - expected)
    luck = random.random(len(ahead))
    return (luck < expected - draws / 2).astype(int) + (luck < expected + draws / 2)


def tournaments(random, players, times):
    """Everyone plays this many tournaments. Gives white, black and the tournament's number."""
    fields = np.concatenate([random.permutation(players) for _ in range(times)]).reshape(-1, FIELD)
    seats = random.permuted(np.repeat(fields, ROUNDS, axis=0), axis=1).reshape(-1, 2)
    return *seats.T, np.arange(len(seats)) // (ROUNDS * FIELD // 2)


@dataclass(frozen=True)
class Simulated(Past):
    read: tuple = ()
    births: object = None

    def own_rules(self):
        return [each.rules for each in self.read]

    def birth_years(self, players):
        return self.births[players - 1]

    def _read(self, progress):
        return iter(self.read)


def federation(seed, players=400, periods=8, junior_lead=0, form=None, noise=False):
    """Ratings start 60 points off at random. The first fifth are juniors, and there are 20 clubs.

    `form(period)` gives points to add to the strengths for that period alone. With `noise`,
    strength has no bearing on results.
    """
    random, rules, calendar = np.random.default_rng(seed), make_rules("kbsb"), Calendar("quarterly")
    strength = random.normal(1800, 200, players)
    junior = np.arange(players) < players // 5
    rating = strength + random.normal(0, 60, players) - junior_lead * junior
    before = Standings.build(players, rating=rating.round(), games=150)
    births = np.where(junior, 2006, random.integers(1940, 1999, players))
    keys, clubs = np.arange(1, players + 1, dtype=np.int32), random.integers(1, 21, players)
    read, day = [], START
    for number in range(periods):
        white, black, event = tournaments(random, players, 2)
        now = strength + (form(number) if form else 0)
        score = results(random, (now[white] - now[black]) * (not noise))
        games = Games.build(
            len(white), white=white, black=black, score=score, event=event, day=day.toordinal()
        )
        period = Period(calendar.after(day), day, games, Facts.build(players))
        names = SheetIds(np.arange(len(white)), 1000 * number + event, white + 1, black + 1)
        read.append(Inputs(rules, keys, clubs, before, period, names))
        before, day = rate_period(rules, before, period).after, period.date
    return Simulated([], read=tuple(read), births=births)


def with_k(k):
    keys = ["k_early", "k_later", "k_low", "k_middle", "k_high"]
    return replace(make_rules("kbsb"), **dict.fromkeys(keys, k))


def said(document):
    return [str(finding) for section in document.sections for finding in section.findings]


def rows_of(document, name):
    """A table's rows as dictionaries, with its words in English."""
    table = document.tables()[name]
    return [
        {
            column.key: str(cell) if column.kind == "text" and cell is not None else cell
            for column, cell in zip(table.columns, row, strict=True)
        }
        for row in table.rows
    ]
