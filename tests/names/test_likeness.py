import pytest

from ratings.names.folding import fold
from ratings.names.likeness import digits_swapped, likeness, may_share_id, names_resemble


@pytest.mark.parametrize(
    ("one", "other", "expected"),
    [
        ("Aerden, Zoë", "ZOE AERDEN", "same"),
        ("Van den Broele, Jan", "Jan Vandenbroele", "same"),
        ("D'Haeze, Piet", "Dhaeze Piet", "same"),
        ("Aerden, Lotte", "Aerden, Lotte Maria", "longer"),
        ("Vanderhaeghen-Delacroix, Maximili", "Vanderhaeghen-Delacroix, Maximiliaan", "longer"),
        ("Aerden, Lotte", "Aerdne, Lotte", "typo"),
        ("Aerden, Lotte", "Lote Aerden", "typo"),
        ("Van den Broele, Jan", "Vandenbroeke, Jan", "typo"),
        ("Aerden, Lotte", "Aerden, L.", "vague"),
        ("Aerden, Lotte", "Aerden", "vague"),
        ("Aerden, Alex", "Aerden, Alexander", "vague"),
        ("Орлов А.", "Орлов Б.", "vague"),
        ("Aerden, Lotte", "Aerden, Karel", "other"),
        ("Aerden, Lotte", "Aerden, K.", "other"),
        ("Aerden, Lotte", "Corbeel, Lotte", "other"),
        ("Aerden, L.", "Corbeel, L.", "other"),
        ("Guest 12", "Member 12", "other"),
        ("Member 12", "Member 21", "other"),
        ("Aerden, Lotte", "", "other"),
        ("De Wolk, Teun", "Dekkerman, Teun", "other"),
        ("Van Kersen, Guus", "Vanille, Guus", "other"),
        ("Van Damme, Piet", "Damme, Jan", "other"),
        ("Van Damme, Jo", "Vn Damme, Jo", "typo"),
        ("Van Kersen, Guus", "Van Kersen", "vague"),
        ("Van den Broeckhove, Jan", "Van den Broeckhove, J.", "vague"),
    ],
)
def test_likeness_is_the_same_either_way(one, other, expected):
    assert likeness(fold(one), fold(other)) == likeness(fold(other), fold(one)) == expected


def test_only_neighbouring_digits_count_as_swapped():
    assert digits_swapped("12345", "12435")
    assert not any(digits_swapped("12345", other) for other in ("12345", "12346", "52341"))


@pytest.mark.parametrize(
    ("one", "other", "resemble", "share_id"),
    [
        ("Van Damme, Jo", "Vandamme, Jo", True, True),
        ("Li, Wu", "Li, W.", True, True),
        ("Vanderhaeghen, Jan", "Vanderhaeghen, Piet", False, True),
        ("De Smet, Jan", "De Vos, Piet", False, False),
        ("Van Damme, Jo", "Van Kersen, Guus", False, False),
        ("De Smet, Jan", "", False, True),
    ],
)
def test_an_id_asks_less_of_a_name(one, other, resemble, share_id):
    assert (names_resemble(one, other), may_share_id(one, other)) == (resemble, share_id)
