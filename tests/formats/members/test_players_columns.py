import pytest

from ratings.formats.members.reading import read_members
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
    ("header", "ratings"),
    [
        ("id;name;Elo;Elo national", (1700, 1850)),
        ("id;name;fide_rating;national_rating", (None, 1850)),
        ("id;name;Elo blitz;Elo rapid", (None, None)),
    ],
)
def test_otherwise_no_rating_is_guessed(header, ratings):
    member, _ = read(header, "101;Aerts;1700;1850")
    assert (member.rating, member.national_rating) == ratings


@pytest.mark.parametrize("header", ["Nr;KNSB-nummer;Naam", "Plaats;N°;Nom", "No.;ID FRBE;Name"])
def test_an_id_is_found_beside_a_count_of_the_rows(header):
    assert read(header, "1;8012345;Aerts", "2;7012345;Baert")[0].member_id == "8012345"


def test_a_count_of_the_rows_is_not_silently_the_id():
    assert "“Nr” seems only to count the rows" in read("Nr;Naam", "1;Aerts", "2;Baert")[1]
    with pytest.raises(Refusal, match="Line 1: The column “Nr” seems only to count the rows"):
        read("Nr;Pasnummer;Naam", "1;8012345;Aerts", "2;7012345;Baert")


def test_a_missing_id_is_named():
    with pytest.raises(Refusal, match="has names, but no column headed “id”"):
        read("Pas;Naam", "8012345;Aerts")


def test_points_need_their_total():
    assert "points were not used" in read("id;name;games;Punten", "1;Aerts;12;7,5")[1]
