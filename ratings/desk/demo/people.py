"""The demo's members: what the federation knows of them, and how strong they really are."""

from dataclasses import dataclass
from datetime import date, timedelta
from random import Random

from ratings.desk.demo import names
from ratings.formats.members.row import MemberRow

JUNIOR_AGE = 18
NEWCOMERS, LEAVERS, RETURNERS = 0.14, 0.07, 0.5
FLOOR = 1150


@dataclass(slots=True)
class Person:
    row: MemberRow
    club: int
    strength: float
    growth: float
    """Rating points a year."""
    keenness: float
    returns_on: date | None = None

    def is_member(self, day: date) -> bool:
        if self.returns_on and day >= self.returns_on:
            return True
        return (self.row.member_from or day) <= day <= (self.row.member_until or day)


def club_code(club: int) -> str:
    return str(club + 1)


def invent_people(random: Random, count: int, clubs: int, first: date, last: date) -> list[Person]:
    founders = count - int(count * NEWCOMERS)
    people = []
    for index in range(count):
        person = _person(random, index + 1, random.randrange(clubs), first.year, index >= founders)
        if index >= founders:
            _join_later(random, person, _day_between(random, first, last))
        else:
            _rate(random, person, first)
            if random.random() < LEAVERS:
                _leave(random, person, _day_between(random, first, last))
        people.append(person)
    return people


def _person(random: Random, number: int, club: int, year: int, newcomer: bool) -> Person:
    junior = random.random() < (0.6 if newcomer else 0.2)
    sex = "F" if random.random() < (0.22 if junior else 0.1) else "M"
    age = random.randint(8, JUNIOR_AGE - 1) if junior else int(random.triangular(18, 88, 48))
    strength = random.gauss(900 + 40 * age, 170) if junior else random.gauss(1720, 265)
    growth = random.uniform(30, 230) if junior else random.gauss((40 - age) / 4, 10)
    row = MemberRow(
        str(number),
        names.person(random, sex),
        club=club_code(club),
        birth_year=year - age,
        sex=sex,
        federation="BEL" if random.random() < 0.93 else random.choice(["NED", "FRA", "GER", "LUX"]),
    )
    keenness = random.lognormvariate(0, 0.8) * (1 + growth / 60 if junior else 1)
    return Person(row, club, min(strength, 2620), growth, keenness)


def _rate(random: Random, person: Person, day: date) -> None:
    row, junior = person.row, person.growth > 25
    row.games = int(random.expovariate(1 / (45 if junior else 380)))
    lag = person.growth if junior else 0
    if row.games >= 10:
        row.rating = max(FLOOR, round(random.gauss(person.strength - lag, 45)))
        row.last_played = day - timedelta(days=random.randint(5, 200))
    else:
        row.games = 0
    if row.rating and row.rating >= 2300:
        row.title = "GM" if row.rating >= 2500 else "IM" if row.rating >= 2400 else "FM"


def _join_later(random: Random, person: Person, day: date) -> None:
    person.row.member_from = day
    if person.strength > 1600 and random.random() < 0.3:
        person.row.fide_rating = round(random.gauss(person.strength, 40))
    elif person.row.federation != "BEL":
        person.row.national_rating = max(1000, round(random.gauss(person.strength, 60)))


def _leave(random: Random, person: Person, day: date) -> None:
    person.row.member_until = day
    if random.random() < RETURNERS:
        person.returns_on = day + timedelta(days=random.randint(120, 500))


def _day_between(random: Random, first: date, last: date) -> date:
    return first + timedelta(days=random.randint(1, max(1, (last - first).days - 1)))
