"""Every member of the demo is found by each usual way to write their name."""

from random import Random
from string import ascii_lowercase

import pytest

from ratings.desk.demo import names
from ratings.names.folding import fold
from ratings.players.models import Player
from ratings.players.search import search_players

OTHER_PARTICLE = {"Van": "De", "De": "Du", "Du": "De", "Le": "Van"}


def right_spellings(name):
    surname, given = name.split(", ")
    joined = surname.replace(" ", "").capitalize()
    return {name, f"{given} {surname}", f"{given} {joined}", fold(f"{joined} {given}").upper()}


def with_a_slip(word, random):
    at, letter = random.randrange(len(word) - 1), random.choice(ascii_lowercase)
    head, (one, next_one), tail = word[:at], word[at : at + 2], word[at + 2 :]
    return (
        head
        + random.choice([next_one, letter + next_one, letter + one + next_one, next_one + one])
        + tail
    )


def wrong_spellings(name, random):
    surname, given = name.split(", ")
    joined = fold(surname).replace(" ", "")
    yield f"{given} {with_a_slip(joined, random)}"
    particle, _, core = surname.rpartition(" ")
    yield f"{OTHER_PARTICLE.get(particle, 'Van')} {core} {given}"
    yield f"{surname}, {with_a_slip(fold(given), random)}" if len(given) > 3 else name


@pytest.fixture
def everyone(db):
    random = Random(18)
    return [
        Player.objects.create(member_id=str(number), name=names.person(random, random.choice("FM")))
        for number in range(1500)
    ]


def test_each_spelling_finds_the_player(everyone):
    random, missed = Random(19), []
    written = {fold(each) for player in everyone for each in right_spellings(player.name)}
    for player in everyone:
        for text in right_spellings(player.name):
            if player not in search_players(text).exact:
                missed.append((text, player.name))
        for text in wrong_spellings(player.name, random):
            if fold(text) not in written and player not in search_players(text):
                missed.append((text, player.name))
    assert missed == []
