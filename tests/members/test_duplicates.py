import pytest

from ratings.members.duplicates import DuplicateSign, likely_duplicates, mark_namesakes
from tests.builders import member


@pytest.mark.parametrize(
    ("name", "details", "expected"),
    [
        ("Jan De Smét", {"birth_year": 1980}, DuplicateSign.NAME_AND_YEAR),
        ("Desmet, Jan", {"birth_year": 1980}, DuplicateSign.NEAR_NAME_AND_YEAR),
        ("De Smet, Jan Maria", {"birth_year": 1980}, DuplicateSign.NEAR_NAME_AND_YEAR),
        ("De Smte, Jan", {"birth_year": 1980}, DuplicateSign.NEAR_NAME_AND_YEAR),
        ("De Smet, Jan", {}, DuplicateSign.NAME),
        ("Married, Name", {"fide_id": "77"}, DuplicateSign.FIDE_ID),
        ("De Smet, Jan", {"birth_year": 2012}, None),
        ("Van Smet Le Roy, Jan", {"birth_year": 1980}, None),
        ("De Smet, Piet", {"birth_year": 1980}, None),
        ("De Smet, Jana", {"birth_year": 1980, "sex": "F"}, None),
    ],
)
def test_what_looks_like_one_person(db, name, details, expected):
    jan = member("De Smet, Jan", birth_year=1980, sex="M", fide_id="77")
    other = member(name, **details)
    assert likely_duplicates() == ([(expected, jan.pk, other.pk)] if expected else [])


def test_known_namesakes_are_not_listed_again(db):
    one, other = member("Cool, Ann"), member("Cool, Ann")
    mark_namesakes(other, one)
    assert likely_duplicates() == []
