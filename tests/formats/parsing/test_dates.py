from datetime import date

import pytest

from ratings.formats.parsing.dates import DateColumn, parse_date
from ratings.words import Refusal

SPELLINGS = (
    "2025-03-01|2025/3/1|2025.03.01|20250301|01/03/2025|1-3-25|01. 03. 2025|45717|45717,5|"
    "2025-03-01 00:00:00|2025-03-01T19:30:00+01:00|1/3/2025 7:30 PM|1 March 2025|March 1st, 2025|"
    "01-Mar-25|1MAR2025|zaterdag 1 maart 2025|1 mrt. 2025|le 1er mars 2025|Sa., 1. März 2025|"
    "Sat, 01 Mar 2025|2025-Mar-01"
)


@pytest.mark.parametrize("text", SPELLINGS.split("|"))
def test_spellings(text):
    assert parse_date(text) == date(2025, 3, 1)


@pytest.mark.parametrize(
    "text", ["", "2025", "2025-02-30", "March 2025", "1 jui 2025", "2025.??.??", "1-0", "1-1-20255"]
)
def test_what_is_not_a_whole_date(text):
    assert parse_date(text) is None


def read_column(*cells):
    findings = []
    column = DateColumn(lambda: cells, findings)
    return [column.read(cell, line).isoformat() for line, cell in enumerate(cells, 2)], findings


def test_a_later_cell_settles_the_order():
    assert read_column("01/02/2025", "13/02/2025") == (["2025-02-01", "2025-02-13"], [])
    assert read_column("01/02/2025", "02/13/2025") == (["2025-01-02", "2025-02-13"], [])


def test_an_ambiguous_column_is_read_day_first_with_one_warning():
    days, [finding] = read_column("03/03/2025", "01/02/2025", "04/02/2025")
    assert days == ["2025-03-03", "2025-02-01", "2025-02-04"]
    assert (finding.grade, finding.line) == ("warning", 3)
    assert "“01/02/2025” was read day first, as 2025-02-01" in str(finding)


def test_full_stops_mean_day_first():
    assert read_column("01.02.2025") == (["2025-02-01"], [])


def test_a_date_in_the_other_order_is_refused():
    with pytest.raises(Refusal, match=r"Line 4: .*other way round"):
        read_column("13/02/2025", "14/02/2025", "02/15/2025")


def test_a_year_that_may_come_first_is_warned_of():
    days, [finding] = read_column("24-03-01", "24-03-15")
    assert days == ["2001-03-24", "2015-03-24"]
    assert "may have its year first" in str(finding)
    assert read_column("15-03-24", "25-03-24") == (["2024-03-15", "2024-03-25"], [])
