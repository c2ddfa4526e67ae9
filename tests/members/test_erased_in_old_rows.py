"""A club's file keeps its old rows, also those of people who have been erased since."""

from io import StringIO

import pytest
from django.core.management import call_command

from ratings.lists.settings.club_list import set_up_club
from ratings.members.erasing.person import erase_person
from ratings.players.models import Player
from ratings.tournaments.models import Game, Participant
from tests.club.steps import HEADER, drop, press, sheet

pytestmark = pytest.mark.slow

GONE = ["Bo Berk", "Cas Ceder"]
OLD = ["2024-02-05,Ann Appel,Bo Berk,1-0", "2024-02-06,Bo Berk,Cas Ceder,0-1"]
NEW = "2024-02-12,Ann Appel,Dirk Den,1-0"


def erase_two():
    for name in GONE:
        erase_person(Player.objects.get(name=name), "Asked for it")


def assert_gone(games):
    assert not Player.objects.filter(name__in=GONE).exists()
    assert not Participant.objects.filter(name__in=GONE).exists()
    assert Game.objects.valid().count_whole() == games


def test_two_who_played_each_other_do_not_come_back(superuser):
    set_up_club("The Rooks", False, None)
    press(superuser, drop(superuser, sheet(*OLD)))
    erase_two()
    press(superuser, drop(superuser, sheet(*OLD, NEW)))
    assert_gone(games=3)


def test_their_game_of_many_players_does_not_count_again(superuser):
    set_up_club("Meeples", True, None)
    header = "Date,Game,Player,Place"
    old = [f"2024-02-05,1,{name},{at}" for at, name in enumerate(["Ann Appel", *GONE], 1)]
    new = [f"2024-02-12,2,{name} Den,{at}" for at, name in enumerate(["Dirk", "Els", "Fien"], 1)]
    press(superuser, drop(superuser, sheet(*old, header=header)))
    erase_two()
    press(superuser, drop(superuser, sheet(*old, *new, header=header)))
    assert_gone(games=2)


def test_the_command_does_not_enrol_them_again(db, tmp_path):
    def enrol(*rows):
        (path := tmp_path / "club.csv").write_text("\n".join((HEADER, *rows)))
        said = StringIO()
        call_command("import_results", str(path), "--enrol", "--accept", stdout=said, stderr=said)

    enrol(*OLD)
    erase_two()
    enrol(*OLD, NEW)
    assert_gone(games=3)
