"""A printed list holds the whole standing, under every rule set."""

import random
from datetime import date, timedelta

import pytest

from ratings.engine.calendars import Calendar
from ratings.engine.registry import make_rules, rule_set_names
from ratings.offline.files import File
from ratings.offline.printing import list_text
from ratings.offline.rating import rate_files

PLAYERS = 14


def players_file(chance):
    standings = [",", ",", "1410,", "1160,45", "1850,25", "2290,310", "2405,120"]
    rows = (
        f"{number},Player {number},{chance.choice(standings)},{chance.choice([1970, 2008])}\n"
        for number in range(1, PLAYERS + 1)
    )
    return "id,name,rating,games,birth_year\n" + "".join(rows)


def games_file(chance, day):
    rows = [
        "{},{},{},{},1700,Open {}\n".format(
            day - timedelta(chance.randint(1, 27)),
            *chance.sample(range(1, PLAYERS + 3), 2),
            chance.choice(["1-0", "0-1", "½-½"]),
            chance.randint(1, 2),
        )
        for _ in range(chance.choice([3, 30, 90]))
    ]
    return File(
        "games", ("date,white,black,result,black_rating,tournament\n" + "".join(rows)).encode()
    )


def by_id(rated, standings):
    rows = zip(*(column.tolist() for column in standings.columns().values()), strict=True)
    return {member.member_id: row for member, row in zip(rated.members, rows, strict=True)}


@pytest.mark.parametrize("seed", range(4))
@pytest.mark.parametrize("name", rule_set_names())
def test_each_period_starts_where_the_last_one_ended(name, seed):
    chance, rules, calendar = random.Random(seed), make_rules(name), Calendar("half-yearly")
    text, ended = players_file(chance), None
    for day in calendar.between(date(2022, 1, 1), date(2025, 1, 1)):
        players = File("players", text.encode())
        rated = rate_files(rules, calendar, day, players, [games_file(chance, day)], print)
        assert ended in (None, by_id(rated, rated.before))
        text, ended = "".join(list_text(rated)), by_id(rated, rated.outcome.after)
