import pytest

from ratings.formats.adjustments_table import AdjustmentRow, read_adjustments
from ratings.words import Refusal
from tests.formats.tables import ONE_ADJUSTMENT


def test_an_empty_rating_is_left_alone_and_0_withdraws_it():
    assert read_adjustments(
        f"{ONE_ADJUSTMENT}1;;30;A;Recount;\n2;0;;;Withdrawn;after".encode()
    ) == (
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
def test_a_bad_row_is_named_and_the_others_are_read(row, cause):
    rows, (finding,) = read_adjustments(f"{ONE_ADJUSTMENT}{row}\n3;1700;;;Why;".encode())
    assert (finding.grade, finding.line, [each.line for each in rows]) == ("error", 3, [2, 4])
    assert cause in str(finding)


def test_a_file_without_a_good_row_is_refused_with_each_fault():
    with pytest.raises(Refusal, match=r"Line 2: .*17000.*\nLine 3: Give a rating"):
        read_adjustments(b"id;rating;reason\n2;17000;Why\n4;;Why")
