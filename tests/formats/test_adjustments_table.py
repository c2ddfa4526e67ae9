import pytest

from ratings.formats.adjustments_table import AdjustmentRow, read_adjustments
from ratings.words import Refusal

FIRST = "id;Elo;partijen;klasse;reden;moment\n1;1800;;;FIDE rating;Vóór\n"


def test_an_empty_rating_is_left_alone_and_0_withdraws_it():
    assert read_adjustments(f"{FIRST}1;;30;A;Recount;\n2;0;;;Withdrawn;after".encode()) == (
        [
            AdjustmentRow("1", 1800, None, "", "FIDE rating", "before", 2),
            AdjustmentRow("1", None, 30, "A", "Recount", "after", 3),
            AdjustmentRow("2", 0, None, "", "Withdrawn", "after", 4),
        ],
        [],
    )


@pytest.mark.parametrize(
    ("row", "cause"),
    [
        ("2;1800;;;;", "needs a player's id and a reason"),
        ("2;;;;Why;", "Give a rating"),
        ("2;17000;;;Why;", "17000 is not possible"),
        ("2;1800;;;Why;soon", "“soon” is not a moment"),
        ("1;1900;;;Why;before", "also adjusted on line 2"),
    ],
)
def test_a_fault_is_refused_with_its_line(row, cause):
    with pytest.raises(Refusal, match=f"Line 3: .*{cause}"):
        read_adjustments((FIRST + row).encode())


def test_several_faults_are_named_together():
    with pytest.raises(Refusal, match=r"Line 3: .*17000.*\nLine 5: Give a rating"):
        read_adjustments(f"{FIRST}2;17000;;;Why;\n3;1700;;;Why;\n4;;;;Why;".encode())
