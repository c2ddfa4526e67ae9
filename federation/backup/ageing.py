"""Which backups are kept: a week of days, and a year of months and of upgrades.

A backup stands for every day until the next one, so its age counts from then. Otherwise the first
change after a quiet month would cost the only copy of the records as they were before it.
"""

from collections.abc import Sequence
from datetime import date

from ratings.base.backups import KeptBackup

DAYS, MONTHS = 7, 12


def aged_out(backups: Sequence[KeptBackup], today: date) -> list[KeptBackup]:
    """Pick those that can go from `backups`, which are oldest first. The newest never does."""
    if not backups:
        return []
    old, following = [], min(backups[-1].day, today)
    for backup in reversed(backups[:-1]):
        # A day in the future was a wrong clock's.
        day = backup.day if backup.day <= today else following
        replaced = max(day, following)
        long_lived = backup.before_upgrade or _month(day) != _month(following)
        of_this_week = (today - replaced).days < DAYS - 1
        if not (of_this_week or (long_lived and _month(today) - _month(replaced) < MONTHS)):
            old.append(backup)
        following = day
    return old


def _month(day: date) -> int:
    return 12 * day.year + day.month
