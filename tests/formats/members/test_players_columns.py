import pytest

from ratings.formats.members.reading import read_members
from ratings.formats.parsing.table_layout import ColumnsNeeded, TableLayout
from ratings.words import Refusal


def read(header, *rows):
    members, findings = read_members("\n".join([header, *rows]).encode())
    return members[0], " ".join(map(str, findings))


@pytest.mark.parametrize("heading", ["Elo national", "Elo KBSB", "KNSB-rating", "Cote 2025"])
def test_the_only_column_like_a_rating_is_the_lists_own(heading):
    member, told = read(f"Matricule;Nom;{heading};Elo FIDE", "101;Aerts;1700;1850")
    assert (member.rating, member.national_rating, member.fide_rating) == (1700, None, 1850)
    assert f"“{heading}” was taken for the rating" in told


@pytest.mark.parametrize(
    ("headings", "ratings"),
    [
        ("fide_rating;national_rating", (None, 1850, 1700)),
        ("Rating;National rating", (1700, 1850, None)),
        ("Rtg_Int;Rtg_Nat", (1850, None, 1700)),
        ("RtgN;RtgI", (1700, None, 1850)),
        ("Elo;Elo blitz", (1700, None, None)),
        ("Elo blitz;Elo national", (1850, None, None)),
        ("FIDE Elo 2025;Previous FIDE Elo", (None, None, None)),
    ],
)
def test_headings_that_settle_the_rating(headings, ratings):
    member, _ = read(f"id;name;{headings}", "101;Aerts;1700;1850")
    assert (member.rating, member.national_rating, member.fide_rating) == ratings


@pytest.mark.parametrize(
    ("headings", "role"),
    [
        ("id;name;Elo;Elo national", "rating"),
        ("id;name;Elo;Elo KBSB", "rating"),
        ("id;name;Rating;Elo", "rating"),
        ("id;name;DWZ;Elo", "rating"),
        ("id;name;Elo blitz;Elo rapid", "rating"),
        ("id;name;Rating1;Rating2", "rating"),
        ("id;name;Club rating;Rtg_Nat", "rating"),
        ("club;name;ID;Stamnummer", "id"),
        ("club;name;Lidnummer;Bondsnummer", "id"),
    ],
)
def test_headings_that_do_not_settle_it_are_asked_about(headings, role):
    data = f"{headings}\n101;Aerts;1700;1850".encode()
    with pytest.raises(ColumnsNeeded) as question:
        read_members(data)
    survey = question.value.survey
    assert (question.value.role, survey.doubtful, survey.roles[2:]) == (role, [3, 4], ["", ""])
    for number, value in ((3, "1700"), (4, "1850")):
        [member], _ = read_members(data, layout=TableLayout(columns=((role, number),)))
        assert str(member.rating if role == "rating" else member.member_id) == value


@pytest.mark.parametrize("rows", [("1;An;1700;1", "2;Bo;1600;2"), ("1;An;1700;", "2;Bo;1600;")])
def test_a_ranking_or_an_empty_column_is_no_second_rating(rows):
    assert read("id;name;Elo;Classement", *rows)[0].rating == 1700


@pytest.mark.parametrize("header", ["Nr;KNSB-nummer;Naam", "Plaats;N°;Nom", "No.;ID FRBE;Name"])
def test_an_id_is_found_beside_a_count_of_the_rows(header):
    assert read(header, "1;8012345;Aerts", "2;7012345;Baert")[0].member_id == "8012345"


def test_a_count_of_the_rows_is_not_silently_the_id():
    assert "“Nr” seems only to count the rows" in read("Nr;Naam", "1;Aerts", "2;Baert")[1]
    with pytest.raises(Refusal, match="Line 1: The column “Nr” seems only to count the rows"):
        read("Nr;Pasnummer;Naam", "1;8012345;Aerts", "2;7012345;Baert")


@pytest.mark.parametrize("heading", ["Zip code", "Postal code", "Country code", "Club code"])
def test_a_code_that_is_no_persons_does_not_rival_the_id(heading):
    assert read(f"Nr;Naam;{heading}", "1;Aerts;9000", "2;Baert;1000")[0].member_id == "1"


def test_a_missing_id_is_named():
    with pytest.raises(Refusal, match="has names, but no column headed “id”"):
        read("Pas;Naam", "8012345;Aerts")


def test_points_need_their_total():
    assert "points were not used" in read("id;name;games;Punten", "1;Aerts;12;7,5")[1]


@pytest.mark.parametrize(
    "text",
    [
        "ID_No,Name,Sex,Fed,Clubnummer,ClubName,Birthday,Rtg_Nat,Fide_No,Rtg_Int,Title\n"
        '901,"Arlen, Tove",F,BEL,11,De Toren,1980-01-01,1750,99000001,1610,WFM',
        "id;lname;fname;mname;gender;federation;club_id;club_name;birthyear;rating;fide_id;"
        "fide_rating;fide_title\n901;Arlen;Tove;;f;BEL;11;De Toren;1980;1750;99000001;1610;WFM",
    ],
    ids=["Swiss-Manager", "Sevilla"],
)
def test_a_list_for_a_pairing_program_opens_at_the_federations_own_ratings(text):
    [member], findings = read_members(text.encode())
    assert (member.member_id, member.name, member.club) == ("901", "Arlen, Tove", "De Toren")
    assert (member.rating, member.fide_rating, member.title) == (1750, 1610, "WFM")
    assert {finding.grade for finding in findings} <= {"note"}


def test_a_federations_code_is_spelt_in_one_way():
    assert read("id;name;fed", "7;Aerts;bel.")[0].federation == "BEL"
