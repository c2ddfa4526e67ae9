"""Invented members, and reports that name them as carelessly as organisers do."""

import os
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from datetime import date
from itertools import accumulate, product
from pathlib import Path
from random import Random

import django

from ratings.formats.event import Entrant, Event, Pairing
from ratings.formats.members.row import MemberRow

OPENING, PLAYED = date(2024, 1, 1), date(2024, 2, 10)
STARTS = ("b", "br", "d", "g", "h", "j", "k", "l", "m", "n", "p", "r", "s", "st", "t", "v", "w")
SYLLABLES = [start + vowel for start, vowel in product(STARTS, ("a", "e", "i", "o", "u", "ie"))]
PARTICLES = ("De ", "De ", "De ", "Van ", "Van ", "Van den ", "Van der ", "Van de ", "Le ", "D'")
JOINED = ("De", "De", "Van", "Vande", "Vanden", "Vander", "Ver", "Le", "Du")
"""Belgian surnames write their particles apart or joined, and the two stand side by side."""
ENDINGS = ("ns", "rt", "l", "man", "ck", "rs", "ux", "n")


class Names:
    """Surnames and given names whose frequencies fall off as real ones do, so namesakes arise."""

    def __init__(self, random: Random, people: int) -> None:
        self._random = random
        self._surnames = [self._surname() for _ in range(max(people // 2, 50))]
        self._given = [self._word(2, ("", "n", "s", "l")) for _ in range(1500)]
        self._surname_odds = list(accumulate(1 / (n + 20) for n in range(len(self._surnames))))
        self._given_odds = list(accumulate(1 / (n + 10) for n in range(len(self._given))))

    def _surname(self) -> str:
        """A quarter have a particle, and as many begin with the letters of one."""
        stem = self._word(self._random.choice((1, 2, 2, 3)), ENDINGS)
        apart, joined = self._random.choice(PARTICLES), self._random.choice(JOINED)
        return self._random.choice((stem, stem, apart + stem, joined + stem.lower()))

    def _word(self, syllables: int, endings: tuple[str, ...]) -> str:
        letters = "".join(self._random.choices(SYLLABLES, k=syllables))
        return (letters + self._random.choice(endings)).title()

    def given(self) -> str:
        return self._random.choices(self._given, cum_weights=self._given_odds)[0]

    def full(self) -> str:
        surname = self._random.choices(self._surnames, cum_weights=self._surname_odds)[0]
        return f"{surname}, {self.given()}"


def invent_people(random: Random, names: Names, count: int) -> list[MemberRow]:
    """One in fifty is given someone else's name, on top of the namesakes that chance makes."""
    people: list[MemberRow] = []
    for number in random.sample(range(10_000, 10_000 + 3 * count), count):
        name = random.choice(people).name if people and random.random() < 0.02 else names.full()
        people.append(
            MemberRow(
                str(number),
                name,
                club=str(random.randrange(100, 300)),
                birth_year=random.randrange(1945, 2016),
                rating=max(1150, min(2700, round(random.gauss(1700, 280)))),
                games=100,
                fide_id=str(10 * number + 200_003) if random.random() < 0.7 else "",
            )
        )
    return people


def as_entrant(random: Random, person: MemberRow, drift: int) -> Entrant:
    rating = (person.rating or 0) + random.randint(-drift, drift)
    return Entrant(person.name, rating=rating, birth_year=person.birth_year)


def misspell(random: Random, names: Names, entrant: Entrant) -> Entrant:
    """8 % get a typo, 10 % the other name order, 3 % a middle name, and 4 % swapped digits.

    One particle in ten is joined to its surname.
    """
    surname, given = entrant.name.split(", ")
    if random.random() < 0.1:
        surname = surname.replace(" ", "").capitalize()
    if random.random() < 0.08:
        if random.random() < 0.6:
            surname = _typo(random, surname)
        else:
            given = _typo(random, given)
    if random.random() < 0.03:
        given += f" {names.given()}"
    name = f"{given} {surname}" if random.random() < 0.1 else f"{surname}, {given}"
    number = entrant.unsure_id
    if number and random.random() < 0.04:
        number = _swapped(number, random.randrange(1, len(number) - 1))
    return replace(entrant, name=name, unsure_id=number)


def _typo(random: Random, word: str) -> str:
    at, letter = random.randrange(len(word) - 1), random.choice("aeiknorst")
    before, after = word[:at], word[at + 1 :]
    slips = (before + after, before + letter + after, before + letter + word[at:])
    return random.choice((*slips, _swapped(word, at)))


def _swapped(text: str, at: int) -> str:
    return text[:at] + text[at + 1] + text[at] + text[at + 2 :]


def season(random: Random, entrants: list[Entrant], rounds: int) -> Event:
    """A league in which a little over half of the players are fielded in each round."""
    event = Event("trf", "Invented league", start=PLAYED, end=PLAYED, entrants=entrants)
    for number in range(1, rounds + 1):
        fielded = random.sample(range(len(entrants)), round(len(entrants) * 0.535))
        for white, black in zip(fielded[::2], fielded[1::2], strict=False):
            score = random.choice((0, 1, 2))
            event.pairings.append(Pairing(white, black, score, 2 - score, round=number))
    return event


@contextmanager
def scratch_federation(members: list[MemberRow]) -> Iterator[None]:
    """A database of its own, with the list `national` opened on these members."""
    with tempfile.TemporaryDirectory() as home:
        os.environ.setdefault("KLASSEMENT_HOME", home)
        os.environ.setdefault("DJANGO_SETTINGS_MODULE", "federation.settings")
        django.setup()
        from django.db import connection

        name, test = connection.settings_dict["NAME"], connection.settings_dict["TEST"]
        if connection.vendor == "sqlite":
            test["NAME"] = str(Path(home, "scratch.sqlite3"))
        connection.creation.create_test_db(verbosity=0, autoclobber=True, serialize=False)
        try:
            open_national(members)
            yield
        finally:
            connection.creation.destroy_test_db(name, verbosity=0)


def open_national(members: list[MemberRow]) -> None:
    from ratings.lists.finding import list_named
    from ratings.members.importing.running import ImportChoices, MemberFile, import_members

    import_members(MemberFile("invented", members), ImportChoices(OPENING, list_named("national")))
