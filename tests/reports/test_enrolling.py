"""`import_results --enrol`."""

from datetime import date
from io import StringIO

import pytest
from django.core.management import CommandError, call_command

from ratings.players.models import Membership, Player
from ratings.tournaments.models import Game, Participant, Report
from tests.builders import member
from tests.paths import FILES
from tests.reports.sending import standing, table


@pytest.fixture
def file(db, tmp_path):
    def write(name, *rows, header="date,white,black,result"):
        (tmp_path / name).write_bytes(table(*rows, header=header))
        return tmp_path / name

    return write


def enrol(*files, flags=("--accept",)):
    said = StringIO()
    call_command("import_results", *map(str, files), "--enrol", *flags, stdout=said, stderr=said)
    return said.getvalue()


def members_from():
    return dict(Membership.objects.values_list("player__name", "start"))


def test_every_name_becomes_a_member_from_their_first_game(db):
    said = enrol(FILES / "club-results.csv")
    assert "New members: 28 (Bert Berk; Hugo Hop;" in said
    assert "Check" not in said
    assert (Game.objects.count(), Participant.objects.filter(player=None).count()) == (88, 0)
    assert members_from()["Bert Berk"] == date(2026, 11, 3)
    assert members_from()["Bram Specht"] == date(2026, 11, 10)


def test_files_may_come_in_any_order_and_spell_a_name_either_way(file):
    late = file("late.csv", "2024-03-01,Jo Van Damme,Bo Berk,1-0")
    enrol(late, file("early.csv", "2024-02-01,vandamme jo,Cas Ceder,0-1"))
    assert members_from() == {
        "Jo Van Damme": date(2024, 2, 1),
        "Bo Berk": date(2024, 3, 1),
        "Cas Ceder": date(2024, 2, 1),
    }


def test_look_alikes_stay_apart_and_are_found_again_next_week(file):
    rows = ["2024-02-01,Tom,Ann Appel,1-0", "2024-02-08,Tom Claes,Ann Appel,1-0"]
    assert "“Tom” and “Tom Claes” are now two members" in enrol(file("club.csv", *rows))
    enrol(file("club.csv", *rows, "2024-02-15,Ann Appel,Tom,1-0"))
    assert standing() == [("1", "2", 2), ("3", "2", 2), ("2", "1", 2)]


def test_a_name_like_a_members_is_a_doubt_unless_they_played_each_other(file):
    member("Ann Appel", "1")
    with pytest.raises(CommandError, match="Settle who “Ann Apel” is"):
        enrol(file("a.csv", "2024-02-01,Ann Apel,Bo Berk,1-0"))
    assert Player.objects.count() == 1
    enrol(file("b.csv", "2024-02-01,Ann Apel,Ann Appel,1-0"))
    assert standing() == [("2", "1", 2)]


def test_an_id_in_the_file_is_kept_and_never_given_to_another(file):
    header = "date,white,white_id,black,result"
    with pytest.raises(CommandError, match="Nobody has the id 1"):
        enrol(file("a.csv", "2024-02-01,Ann,,Bo,1-0", "2024-02-01,,1,Cas,1-0", header=header))
    enrol(file("b.csv", "2024-02-01,Ann,,Bo,1-0", "2024-02-01,Dirk,2,Cas,1-0", header=header))
    ids = dict(Player.objects.values_list("name", "member_id"))
    assert ids == {"Ann": "1", "Dirk": "2", "Bo": "3", "Cas": "4"}


def test_without_accept_the_report_waits_and_has_no_doubts(file):
    enrol(file("a.csv", "2024-02-01,Tom,Tom B.,1-0"), flags=())
    assert list(Report.objects.values_list("state", "doubt_count")) == [("waiting", 0)]
    assert Player.objects.count() == 2
