"""Two periods through `rate`, with its output fed back, equal the same two in the database."""

import csv
import io
import random
from datetime import date, timedelta

import pytest
from django.core.management import call_command

from ratings.engine.registry import make_rules, rule_set_names

pytestmark = pytest.mark.slow

OPENING, DATES = date(2024, 1, 1), [date(2024, 4, 1), date(2024, 7, 1)]
MEMBERS = 12
STANDINGS = [",", ",", "1410,", "1160,45", "1500,15", "1850,25", "2290,310", "2405,120"]


def run(*arguments):
    output = io.StringIO()
    call_command(*map(str, arguments), stdout=output, stderr=io.StringIO())
    return output.getvalue()


def rows(text):
    """By id, since those who share a rank may come in any order."""
    return {row["id"]: row for row in csv.DictReader(io.StringIO(text))}


def players_table(chance):
    lines = [
        f"{number},Player {number},{chance.choice(STANDINGS)},{chance.choice([1970, 2008])}"
        for number in range(1, MEMBERS + 1)
    ]
    return "\n".join(["id,name,rating,games,birth_year", *lines])


def results_table(chance, day, placings):
    """Three events that overlap in time, with no game in common."""
    lines = [
        "tournament,date,game,player,place"
        if placings
        else "tournament,date,white,black,result,black_rating"
    ]
    for game in range(chance.choice([10, 120])):
        event = chance.randrange(3)
        start = f"Open {event} for {day},{day - timedelta(1 + event + 3 * chance.randrange(9))}"
        seated = chance.sample(range(1, MEMBERS + 1), chance.randint(2, 4))
        if placings:
            lines += [f"{start},{game},{player},{chance.randint(1, 3)}" for player in seated]
        else:
            black = seated[1] if chance.random() < 0.8 else "Stranger"
            lines.append(f"{start},{seated[0]},{black},{chance.choice(['1-0', '0-1', '½-½'])},1700")
    return "\n".join(lines)


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.parametrize("name", rule_set_names())
def test_two_periods(national, tmp_path, name, seed):
    chance, placings = random.Random(seed), make_rules(name).scoring == "placings"
    players, results = tmp_path / "players.csv", tmp_path / "results.csv"
    players.write_text(players_table(chance))
    run("set_list", "national", "--rules", name)
    run("import_players", players, "--list", "national", "--date", OPENING)
    for day in DATES:
        results.write_text(results_table(chance, day, placings), encoding="utf-8")
        run("import_results", results, "--accept")
        run("publish", "--list", "national", "--date", day)
        flags = ["--rules", name, "--date", day, "--calendar", "quarterly", "--players", players]
        rated = run("rate", *flags, results)
        assert rows(rated) == rows(run("export_list", "--list", "national", "--date", day))
        players.write_text(rated, encoding="utf-8")
