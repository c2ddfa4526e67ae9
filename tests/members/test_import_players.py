import re
import sqlite3
import zipfile
from datetime import date

import pytest
import time_machine
from django.core.management import CommandError
from django.db import connection
from django.test.utils import CaptureQueriesContext

from ratings.base.changes import changes_of
from ratings.base.models import Change
from ratings.lists.in_force import latest_edition
from ratings.lists.models import Edition
from ratings.lists.publish.corrections import pending_corrections
from ratings.lists.publish.publishing import publish
from ratings.members.merging import merge_players
from ratings.players.models import Club, Player
from ratings.players.search import search_players
from tests.builders import APRIL, OPENING, entry
from tests.members.importing import OPEN, history, import_path, player
from tests.shared import shared_path

MEMBERS = """id,name,club,birth_year,rating,games,fide_rating
9,"Aerts, Mia",101,1990,1800,150,1850
2,"Bos, Tom",De Pion,1960,1500,80,
"""
NOTHING = "0 added, 0 changed, 0 transferred, 0 lapsed, 0 returned."


def test_a_file_opens_a_list(run, national):
    out, err = run(MEMBERS, *OPEN)
    assert out.startswith("2 added") and not err
    assert list(Player.objects.order_by("pk").values_list("member_id", flat=True)) == ["9", "2"]
    assert (history("9"), history("2")) == ("2024-01-01 – … (101)", "2024-01-01 – … (de-pion)")
    assert entry(national, OPENING, player("9")).rating == 1800
    assert player("9").outside_ratings.get().known_from == OPENING
    assert search_players("mia aerts") == [player("9")]


@pytest.mark.parametrize("flags", [(), OPEN])
def test_the_same_file_again_changes_nothing(run, flags):
    run(MEMBERS, *OPEN)
    logged = Change.objects.count()
    assert NOTHING in run(MEMBERS, *flags)[0]
    assert (Change.objects.count(), Edition.objects.count()) == (logged, 1)


def test_ratings_without_a_list_are_told_of(run):
    assert "rating column was not used" in run(MEMBERS)[1]
    assert not Edition.objects.exists()
    assert history("9") == "… – … (101)"


def test_later_news_leaves_published_lists_alone(run, national):
    run(MEMBERS, *OPEN)
    publish(national, APRIL)
    out, _ = run(
        'id,name,club,fide_rating\n9,"Aerts, Mia",de pion,1900\n3,New One,101,\n', "--lapse-absent"
    )
    assert out == "1 added, 1 changed, 1 transferred, 1 lapsed, 0 returned.\n"
    assert history("9") == "2024-01-01 – 2024-04-01 (101); 2024-04-02 – … (de-pion)"
    assert (history("2"), history("3")) == (
        "2024-01-01 – 2024-04-01 (de-pion)",
        "2024-04-02 – … (101)",
    )
    assert pending_corrections(national) == []
    assert changes_of(player("9")).get().details["values"]["fide_rating"] == [1850, 1900]


def test_what_the_file_lacks_stays(run):
    run(MEMBERS, *OPEN)
    run('id,name\n9,"Aerts, Mia Louise"\n')
    assert (player("9").birth_year, history("9")) == (1990, "2024-01-01 – … (101)")
    assert history("2") == "2024-01-01 – … (de-pion)"
    assert search_players("louise") == [player("9")]


@pytest.mark.parametrize(
    ("stored", "given", "expected"),
    [
        ("1,2020-01-01,", "1,,2024-06-30", "2020-01-01 – 2024-06-30 (1)"),
        ("1,2020-01-01,", "2,2020-01-01,", "2020-01-01 – 2024-01-01 (1); 2024-01-02 – … (2)"),
        ("1,2020-01-01,", "2,2024-02-15,", "2020-01-01 – 2024-02-14 (1); 2024-02-15 – … (2)"),
        ("1,,", "1,2010-05-01,", "2010-05-01 – … (1)"),
        ("1,,", "1,,2023-12-31", "2024-01-01 – 2024-01-01 (1)"),
        ("1,,2024-08-31", "1,,2025-08-31", "2024-01-01 – 2025-08-31 (1)"),
        ("1,,2022-08-31", ",2024-03-01,", "… – 2022-08-31 (1); 2024-03-01 – … (1)"),
        ("1,,2022-08-31", "1,,2025-08-31", "… – 2022-08-31 (1); 2024-01-02 – 2025-08-31 (1)"),
        ("1,,2022-08-31", "2,,", "… – 2022-08-31 (1); 2024-01-02 – … (2)"),
        ("1,,2022-08-31", "1,,", "… – 2022-08-31 (1)"),
    ],
)
def test_membership_dates(run, stored, given, expected):
    header = "id,name,club,member_from,member_until\n7,Ann Cool,"
    run(header + stored, *OPEN)
    run(header + given)
    assert history("7") == expected
    assert NOTHING in run(header + given)[0]


def test_a_lapsed_member_returns_only_when_the_file_says_so(run):
    run("id,name,member_until\n7,Ann Cool,2022-08-31", *OPEN)
    assert "Stays lapsed" in run("id,name\n7,Ann Cool")[1]
    assert "1 returned" in run("id,name\n7,Ann Cool", "--lapse-absent")[0]


def test_suspicious_changes_are_flagged(run):
    run(MEMBERS, *OPEN)
    _, err = run('id,name,birth_year\n9,Mia Aerts,1991\n2,"Quinet, Luc",1960\n5,"Bos, Tom",1960')
    assert err.splitlines()[:3] == [
        "Line 2: Mia Aerts (9): The birth year changes from 1990 to 1991.",
        "Line 3: Quinet, Luc (2): The name changes from Bos, Tom to Quinet, Luc.",
        "Line 4: Bos, Tom (5): Player 2 has the same name and birth year.",
    ]


def test_flagged_changes_are_left_out_unless_they_are_accepted(run):
    run(MEMBERS, *OPEN)
    text = (
        "id,name,club,birth_year,title,fide_rating\n"
        '9,"Aerts, Mia",102,1991,FM,1900\n2,"Quinet, Luc",,,IM,2400'
    )
    out, err = run(text)
    assert "1 changed, 1 transferred" in out and "were left out: 2." in out
    assert "add --accept-flagged" in err
    mia, tom = player("9"), player("2")
    assert (mia.birth_year, mia.title, mia.outside_ratings.count()) == (1990, "FM", 2)
    assert (tom.name, tom.title, tom.outside_ratings.count()) == ("Bos, Tom", "", 0)

    out, err = run(text, "--accept-flagged")
    assert "2 changed" in out and "left out" not in out + err
    assert (player("9").birth_year, player("2").name) == (1991, "Quinet, Luc")


@pytest.mark.parametrize(
    ("flags", "ids"),
    [((), ["555", "", "666", ""]), (["--accept-flagged"], ["777", "555", "888", "666"])],
)
def test_a_fide_id_passes_on_only_if_its_holder_gives_it_up(run, flags, ids):
    run("id,name,fide_id\n1,Ann Cool,555\n2,Bea Dam,\n3,Cas Eik,666")
    text = "id,name,fide_id\n1,Ann Cool,777\n2,Bea Dam,555\n3,Cas Eik,888\n4,Dirk Fris,666"
    assert "555 only if the flagged change of player 1" in run(text, *flags)[1]
    assert [player(each).fide_id for each in "1234"] == ids


@pytest.mark.parametrize(
    ("given", "counted"),
    [
        ("1,,2024-08-31", "1 lapsed"),
        ("1,,2027-08-31", "1 changed"),
        ("2,,2027-08-31", "1 transferred"),
    ],
)
def test_a_paid_up_member_does_not_count_as_lapsed(run, given, counted):
    header = "id,name,club,member_from,member_until\n7,Ann Cool,"
    run(header + "1,,", *OPEN)
    with time_machine.travel("2026-09-10"):
        out, _ = run(header + given)
    assert re.findall(r"1 \w+", out) == [counted]


def test_a_date_alone_dates_what_the_file_does_not(run):
    run(MEMBERS, *OPEN)
    run('id,name,club\n9,"Aerts, Mia",102', "--date", "2024-03-01")
    assert history("9") == "2024-01-01 – 2024-02-29 (101); 2024-03-01 – … (102)"
    with pytest.raises(CommandError, match="both --list and --date"):
        run(MEMBERS, "--date", "2024-01-01")


def test_a_fide_id_names_one_player(run):
    run("id,name,fide_id\n1,Ann Cool,555")
    assert "belongs to player 1" in run("id,name,fide_id\n2,Bea Dam,555")[1]
    assert player("2").fide_id == ""


def test_a_list_in_ascii_leaves_a_name_its_accents_but_can_change_it(run):
    for given, stored in [("Zoe Noel",) * 2, ("Zoë Noël",) * 2, ("Zoe Noel", "Zoë Noël")]:
        run(f"id,name\n1,{given}")
        assert player("1").name == stored
    run("id,name\n1,Zoe Noels")
    assert player("1").name == "Zoe Noels"


def test_clubs_by_code_or_name(run):
    Club.objects.create(code="401", name="Échiquier Royal")
    Club.objects.create(code="de-pion", name="Another")
    run(
        "id,name,club\n1,A A,echiquier royal\n2,B B,401\n3,C C,De Pion\n"
        "4,D D,Schaak 64\n5,E E,a12\n6,F F,A12"
    )
    codes = [player(n).memberships.get().club.code for n in "123456"]
    assert codes == ["401", "401", "de-pion-2", "schaak-64", "a12", "a12"]


def test_a_merged_id_leads_to_its_survivor(run):
    run(MEMBERS, *OPEN)
    merge_players(player("9"), player("2"), "One person")
    out, err = run('id,name\n2,"Bos, Tom"\n', "--lapse-absent")
    assert NOTHING in out and "Merged into 9" in err


@pytest.mark.parametrize(
    ("text", "flags", "message"),
    [
        ("id,name,rating\n5,Eva Fris,1500\n6,Gus Ham,17000", (), "Line 3"),
        ("id,name\n5,Eva Fris", ("--list", "national"), "both --list and --date"),
        ("id,name\n5,Eva Fris", ("--list", "x", "--date", "2024-01-01"), "Choose from: national"),
        ("id,name,rating\n5,Eva Fris,1500", OPEN, "Give a reason"),
    ],
)
def test_a_refusal_stores_nothing(run, text, flags, message):
    run(MEMBERS, *OPEN)
    with pytest.raises(CommandError, match=message):
        run(text, *flags)
    assert Player.objects.count() == 2


def test_a_reason_corrects_the_opening(run, national):
    run(MEMBERS, *OPEN)
    said, _ = run(MEMBERS.replace("1800", "1810"), *OPEN, "--reason", "Typo")
    assert "Published National of 2024-01-01, edition 2." in said
    assert [entry(national, OPENING, player("9"), n).rating for n in (1, 2)] == [1800, 1810]


@pytest.mark.parametrize(
    ("text", "warning"),
    [
        ("id,name,strength\n1,Ann Aerts,1700", "Nobody in this file has a rating"),
        ("id,name,rating,class\n1,Ann Aerts,1700,1st", "Line 2: The list has no class “1st”"),
    ],
)
def test_an_opening_list_that_looks_wrong_is_warned_of(run, text, warning):
    assert warning in run(text, *OPEN, "--dry-run")[1]


def test_a_dry_run_stores_nothing(run):
    assert run(MEMBERS, *OPEN, "--dry-run")[0].startswith("2 added")
    assert not Player.objects.exists() and not Club.objects.exists()


def test_no_query_for_each_row(run):
    def queries(club):
        rows = "".join(f"{n},Name {club}{n},{club},{1500 + club}\n" for n in range(1, 400))
        with CaptureQueriesContext(connection) as captured:
            run("id,name,club,fide_rating\n" + rows)
        return len(captured)

    assert queries(1) < 40 and queries(2) < 40


@pytest.mark.parametrize(
    ("name", "count"), [("players_sqlite_202204.zip", 400), ("player_dbf_202204.zip", 398)]
)
def test_the_belgian_lists_open_a_list(national, name, count, tmp_path):
    with zipfile.ZipFile(shared_path("samples/members/players_sqlite_202204.zip")) as archive:
        source = sqlite3.connect(archive.extract(archive.namelist()[0], tmp_path))
    query = (
        "SELECT IdNumber, Affiliated AND NOT Died, Elo, Games, Opponents, Performance FROM players"
    )
    official = {str(number): row for number, *row in source.execute(query)}
    source.close()
    path, flags = (
        shared_path(f"samples/members/{name}"),
        ("--list", "national", "--date", "2022-04-01"),
    )

    import_path(path, *flags)

    edition = latest_edition(national)
    entries = {each.player.member_id: each for each in edition.entries.select_related("player")}
    assert edition.rating_date.date == date(2022, 4, 1) and len(entries) == count
    provisional = 0
    for number, ours in entries.items():
        affiliated, rating, games, opponents, points = official[number]
        assert (ours.listed, ours.rating or 0, ours.games) == (
            bool(affiliated),
            rating or 0,
            games or 0,
        )
        if 0 < (games or 0) < 20:
            provisional += 1
            assert (ours.opponents_total, ours.half_points) == (opponents, 2 * points)
    assert provisional
    assert NOTHING in import_path(path, *flags)[0]
    assert NOTHING in import_path(path)[0]
