"""`import_results --enrol`."""

from datetime import date, timedelta
from io import StringIO

import pytest
import time_machine
from django.core.management import CommandError, call_command
from django.utils import timezone

from ratings.lists.in_force import official_edition
from ratings.lists.publish.corrections import pending_corrections
from ratings.lists.settings.setup import set_list
from ratings.players.models import Membership, Player
from ratings.tournaments.models import Game, Participant, Report, Tournament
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


def test_a_name_like_a_members_is_a_newcomer_and_namesakes_are_a_doubt(file):
    member("Ann Appel", "1")
    said = enrol(file("a.csv", "2024-02-01,Ann Apel,Bo Berk,1-0"))
    assert "“Ann Apel” and “Ann Appel” are now two members" in said
    assert standing() == [("2", "3", 2)]
    member("Bo Berk", "9")
    with pytest.raises(CommandError, match="Settle who “Bo Berk” is"):
        enrol(file("b.csv", "2024-02-08,Cas,Bo Berk,1-0"))
    assert Player.objects.count() == 4


def test_a_member_who_is_respelt_in_the_file_keeps_their_games_once(file):
    enrol(file("a.csv", "2024-02-01,Ann Apel,Bo,1-0"))
    said = enrol(file("a.csv", "2024-02-01,Ann Appel,Bo,1-0", "2024-02-08,Bo,Ann Appel,1-0"))
    assert "“Ann Appel” is taken to be “Ann Apel”" in said
    assert standing() == [("1", "2", 2), ("2", "1", 2)]


def test_a_back_dated_newcomer_leaves_no_correction_pending(file):
    rating_list = set_list("national", rules="elo", calendar="continuous")
    now = timezone.now()
    enrol(file("a.csv", "2024-02-01,Ann,Bo,1-0"))
    with time_machine.travel(now + timedelta(days=7)):
        enrol(file("b.csv", "2024-02-02,Cas,Dirk,1-0"), file("c.csv", "2024-01-02,Els,Cas,½-½"))
        assert pending_corrections(rating_list) == []
        assert official_edition(rating_list).entries.get(player__name="Cas").rating == 1516


def test_a_growing_file_stays_one_tournament_and_corrects_but_never_removes(file):
    rows = ["2024-02-01,Ann,Bo,1-0", "2024-02-01,Cas,Dirk,1-0", "2024-02-08,Ann,Cas,1-0"]
    enrol(file("club.csv", *rows[:2]))
    assert "New games: 1. Corrected: 0." in enrol(file("club.csv", *rows))
    rows[2] = "2024-02-08,Ann,Cas,0-1"
    assert "New games: 0. Corrected: 1." in enrol(file("club.csv", *rows))
    enrol(file("club.csv", *rows[1:], "2024-02-15,Bo,Dirk,1-0"))
    assert sorted(standing()) == [("1", "2", 2), ("1", "3", 0), ("2", "4", 2), ("3", "4", 2)]
    assert Tournament.objects.count() == 1


def test_changed_places_in_a_growing_file_are_no_second_game(file):
    header = "date,game,player,place"
    rows = [f"2024-02-01,1,{each}" for each in ("Ann,1", "Bo,2", "Cas,3")]
    for first, second in (("Ann", "Dirk"), ("Dirk", "Ann")):
        table = [f"2024-02-01,2,{each}" for each in (f"{first},1", f"{second},2", "Els,3")]
        enrol(file("club.csv", *rows, *table, header=header))
    assert Game.objects.valid().count_whole() == 2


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


@time_machine.travel("2024-02-14 12:00 +0000")
def test_run_due_says_how_to_publish_the_weeks_before_the_list_was_made(file):
    set_list("weekly", rules="elo", calendar="weekly")
    enrol(file("a.csv", "2024-02-01,Ann,Bo,1-0"))
    said = StringIO()
    call_command("run_due", stdout=said, stderr=said)
    assert "publish --list weekly --date 2024-02-12" in said.getvalue()
