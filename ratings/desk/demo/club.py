"""Filling an empty database with an invented club, in the middle of its evening."""

from collections.abc import Iterator
from datetime import date, timedelta
from random import Random

from django.contrib.auth.models import User
from django.db import transaction
from django.utils import timezone

from ratings.desk.demo import names
from ratings.desk.demo.accounts import create_staff
from ratings.formats.exports.csv import write_csv
from ratings.lists.models import RatingList
from ratings.lists.publish.publishing import publish
from ratings.lists.settings.club_list import may_start_club, set_up_club
from ratings.names.likeness import names_resemble
from ratings.players.models import Player
from ratings.reports.club.evening import add_result
from ratings.reports.enrolling import Enrolment
from ratings.reports.importing import Import
from ratings.words import Refusal, say

PRESENT = 0.8
DRAWS = 0.2
GAMES_TONIGHT = 4
PLACES = {"1-0": (1, 2), "1/2-1/2": (1, 1), "0-1": (2, 1)}


@transaction.atomic
def fill_club_demo(players: int, weeks: int, seed: int) -> None:
    if User.objects.exists() or Player.objects.exists() or not may_start_club():
        raise Refusal(say("The demo needs an empty database. Set KLASSEMENT_HOME to a new folder."))
    random, today, staff = Random(seed), timezone.localdate(), create_staff()
    rating_list = set_up_club(names.club(random, names.towns(random, 1)[0]), False, staff)
    strengths = _members(random, players)
    for day in (today - timedelta(weeks=ago) for ago in range(weeks, 0, -1)):
        _past_evening(rating_list, day, list(_games(random, strengths)))
    known = {player.name: player for player in Player.objects.all()}
    for number, (*sides, result) in enumerate(list(_games(random, strengths))[:GAMES_TONIGHT]):
        places = zip((known.get(name, name) for name in sides), PLACES[result], strict=True)
        add_result(rating_list, list(places), staff, form_key=str(number))


def _members(random: Random, count: int) -> dict[str, float]:
    """Invent strengths by name. No two names are so alike that the import would have a doubt."""
    strengths: dict[str, float] = {}
    while len(strengths) < count:
        surname, given = names.person(random, random.choice("FM")).split(", ")
        if not any(names_resemble(f"{given} {surname}", other) for other in strengths):
            strengths[f"{given} {surname}"] = random.gauss(1500, 220)
    return strengths


def _games(random: Random, strengths: dict[str, float]) -> Iterator[tuple[str, str, str]]:
    present = random.sample(list(strengths), max(2, round(PRESENT * len(strengths))))
    for white, black in zip(present[::2], present[1::2], strict=False):
        expected = 1 / (1 + 10 ** ((strengths[black] - strengths[white]) / 400))
        decided = "1-0" if random.random() < expected else "0-1"
        yield white, black, "1/2-1/2" if random.random() < DRAWS else decided


def _past_evening(rating_list: RatingList, day: date, games: list[tuple[str, str, str]]) -> None:
    rows = write_csv(("date", "white", "black", "result"), ((day, *game) for game in games))
    task = Import(lambda note: None, accept=True, enrolment=Enrolment())
    task.run([("Club evening.csv", "".join(rows).encode())])
    publish(rating_list, day)
