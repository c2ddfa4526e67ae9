"""Every member of the demo is found by each usual way to write their name."""

from datetime import date
from random import Random
from string import ascii_lowercase

import pytest

from ratings.desk.demo import names
from ratings.desk.demo.people import invent_people
from ratings.names.folding import fold
from ratings.names.readings import Readings, fits, typed_words
from ratings.names.sifting import next_words_of
from ratings.players.models import NameWord, Player
from ratings.players.search import search_players

OTHER_PARTICLE = {"Van": "De", "De": "Du", "Du": "De", "Le": "Van", "": "Van"}


@pytest.fixture(scope="module")
def everyone():
    random = Random(1)
    towns = names.towns(random, 40)
    people = invent_people(random, 1500, len(towns), date(2023, 10, 1), date(2026, 10, 1))
    return [person.row.name for person in people]


def right_spellings(name):
    surname, given = name.split(", ")
    joined = surname.replace(" ", "").capitalize()
    return {name, f"{given} {surname}", f"{given} {joined}", fold(f"{joined} {given}").upper()}


def with_a_slip(word, random):
    at, letter = random.randrange(len(word) - 1), random.choice(ascii_lowercase)
    one, other = word[at : at + 2]
    slip = random.choice([other, letter + other, letter + one + other, other + one])
    return word[:at] + slip + word[at + 2 :]


def wrong_spellings(name, random):
    surname, given = name.split(", ")
    particle, _, core = surname.rpartition(" ")
    return [
        f"{given} {with_a_slip(fold(surname).replace(' ', ''), random)}",
        f"{OTHER_PARTICLE[particle]} {core} {given}",
        f"{surname}, {with_a_slip(fold(given), random) if len(given) > 3 else given}",
    ]


def test_each_spelling_can_be_read_as_the_players_name(everyone):
    random, next_words, missed = Random(19), next_words_of(map(fold, everyone)), []
    for name in everyone:
        for text in right_spellings(name):
            readings = Readings(typed_words(text), next_words)
            if not any(fits(each, fold(name)) for each in readings.exact()):
                missed.append((text, name))
        text = random.choice(wrong_spellings(name, random))
        readings = Readings(typed_words(text), next_words)
        kinds = (readings.exact(), readings.near())
        if not any(fits(each, fold(name)) for kind in kinds for each in kind):
            missed.append((text, name))
    assert missed == []


def test_the_database_finds_them_among_all_the_others(db, everyone):
    players = Player.objects.bulk_create(
        Player(member_id=str(number), name=name, folded_name=fold(name))
        for number, name in enumerate(everyone)
    )
    NameWord.objects.bulk_create(
        NameWord(player=each, word=word)
        for each in players
        for word in NameWord.words_of(each.folded_name)
    )
    random, missed = Random(20), []
    written = {fold(text) for name in everyone for text in right_spellings(name)}
    for player in players[::40]:
        for text in right_spellings(player.name):
            if search_players(text).exact[0].name != player.name:
                missed.append((text, player.name))
        for text in wrong_spellings(player.name, random):
            if fold(text) not in written and player not in search_players(text):
                missed.append((text, player.name))
    assert missed == []
