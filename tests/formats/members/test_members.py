import sqlite3
from dataclasses import replace
from datetime import date

import pytest

from ratings.formats.members.reading import read_members
from ratings.formats.members.row import MemberRow
from ratings.words import Refusal
from tests.formats.tables import SAVED_MEMBERS
from tests.shared import shared_path

ZOE = MemberRow(
    "12",
    "Aerts, Zoë",
    club="401",
    member_from=date(2020, 1, 15),
    birth_year=1961,
    sex="F",
    rating=1650,
    games=12,
    opponents_total=17200,
    half_points=11,
)


@pytest.mark.parametrize("way", SAVED_MEMBERS)
def test_every_way_of_saving_gives_the_same_member(way):
    [member], findings = read_members(SAVED_MEMBERS[way])
    assert (replace(member, line=None), findings) == (ZOE, [])


@pytest.mark.parametrize(
    ("column", "row", "cause"),
    [
        ("rating", "1,Bo,", "The id 1 is also on line 2"),
        ("rating", "2,Bo,17000", "Column “rating”: A rating of 17000 is not possible"),
        ("rating", "2,Bo,1650.5", "not a whole number"),
        ("games", "2,Bo,-3", "not a whole number"),
        ("rating", f"2,{'x' * 201},", "the most is 200 characters"),
        ("rating", f"{'2' * 33},Bo,", "the most is 32 characters"),
        ("rating", ",Bo,1500", "needs an id and a name"),
        ("rating", "2,Baert, Bo,1500", "more cells than the header"),
        ("birth_year", "2,Bo,85", "not a year of birth"),
        ("member_from,member_until", "2,Bo,2024-01-01,2023-01-01", "before it starts"),
        ("games,points", "2,Bo,3,4", "more points than games"),
        ("opponents_total,points", "2,Bo,3000,", "Give the points"),
    ],
)
def test_a_fault_is_refused_with_its_line(column, row, cause):
    with pytest.raises(Refusal, match=f"Line 3: .*{cause}"):
        read_members(f"id,name,{column}\n1,An\n{row}".encode())


def test_the_first_ten_faults_are_told_together():
    rows = ["1,Aerts,1985", "2,Baert,soon", "1,Claes,1990", *["4,,1990"] * 20]
    with pytest.raises(Refusal) as refusal:
        read_members("\n".join(["id,name,birth_year", *rows]).encode())
    told = str(refusal.value).splitlines()
    assert [line.partition(":")[0] for line in told] == [f"Line {n}" for n in range(3, 13)]
    assert "soon" in told[0]
    assert "The id 1 is also on line 2." in told[1]


def test_two_columns_of_one_name_are_refused():
    with pytest.raises(Refusal, match="Two columns are headed “rating”"):
        read_members(b"id,name,rating,Rating\n1,An,1500,1600")


def test_unread_columns_and_a_shared_fide_id_are_told():
    members, findings = read_members(b"id,name,fide_id,ratng\n1,An,55,1500\n2,Bo,55,\n3,Cis,0,")
    assert [member.fide_id for member in members] == ["55", None, None]
    assert [(finding.grade, finding.line) for finding in findings] == [("note", 1), ("warning", 3)]
    assert "ratng" in str(findings[0])


def test_another_database_is_refused():
    database = sqlite3.connect(":memory:")
    database.execute("CREATE VIEW players AS SELECT 1")
    with pytest.raises(Refusal, match="not a Belgian member list"):
        read_members(database.serialize())
    database.close()


def belgian(name):
    members, findings = read_members(shared_path("samples", "members", name).read_bytes())
    assert findings == []
    return {member.member_id: replace(member, line=None, title=None) for member in members}


def test_the_belgian_lists_agree_and_bring_provisional_totals_only():
    sqlite, dbase = belgian("players_sqlite_202204.zip"), belgian("player_dbf_202204.zip")
    assert (len(sqlite), len(dbase)) == (400, 398)
    assert sum(member.affiliated for member in sqlite.values()) == 303
    assert dbase.items() <= sqlite.items()
    figures = {
        key: (m.rating, m.games, m.opponents_total, m.half_points) for key, m in dbase.items()
    }
    assert figures["10008"] == (None, 4, 6451, 3)
    assert figures["10043"] == (1187, 17, 22864, 10)
    assert figures["10015"] == (1854, 378, None, None)


def test_a_databases_never_and_unknown_are_no_dates():
    [member], _ = read_members(b"id,name,member_from,member_until\n1,An,0000-00-00,31/12/9999")
    assert (member.member_from, member.member_until) == (None, None)
