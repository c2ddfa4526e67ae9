from datetime import date, timedelta

from federation.backup.ageing import aged_out
from ratings.base.backups import KeptBackup


def left(days, today):
    backups = [KeptBackup(number, date.fromisoformat(day)) for number, day in enumerate(days)]
    old = aged_out(backups, date.fromisoformat(today))
    return [str(backup.day) for backup in backups if backup not in old]


def test_two_years_of_days_leave_seven_days_and_twelve_months():
    kept = []
    for number in range(730):
        today = date(2025, 1, 1) + timedelta(days=number)
        kept.append(KeptBackup(number, today))
        kept = sorted(set(kept) - set(aged_out(kept, today)))
    months = [date(2026, month, 1) - timedelta(days=1) for month in range(1, 13)]
    assert [each.day for each in kept] == months + [date(2026, 12, day) for day in range(25, 32)]


def test_the_records_from_before_a_change_last_a_week_however_long_the_quiet():
    days = ["2026-03-02", "2026-03-03", "2026-03-20"]
    assert left(days, "2026-03-25") == days[1:]
    assert left(days, "2026-03-26") == days[2:]


def test_a_backup_goes_within_a_year_of_the_next_and_the_newest_never():
    days = ["2026-01-31", "2026-02-01"]
    assert left(days, "2027-01-31") == days
    assert left(days, "2027-02-01") == left(days, "2040-01-01") == days[1:]


def test_one_from_before_an_upgrade_lasts_as_long_as_a_month():
    upgrade, after = KeptBackup(1, date(2026, 3, 5), True), KeptBackup(2, date(2026, 3, 5))
    assert aged_out([upgrade, after], date(2027, 2, 28)) == []
    assert aged_out([upgrade, after], date(2027, 3, 1)) == [upgrade]


def test_one_from_the_future_goes_in_its_turn():
    days = ["2026-03-10", "2099-01-01", "2026-03-11"]
    assert left(days, "2026-03-12") == days
    assert left(days, "2026-03-20") == days[2:]


def test_a_clock_that_is_behind_costs_nothing():
    days = ["2026-01-31", "2026-03-09", "2026-03-10", "1970-01-01"]
    assert left(days, "1970-01-01") == days
