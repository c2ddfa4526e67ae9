"""Whether the clock can be believed enough to delete things for their age.

A clock that jumps ahead looks like a site that was switched off. So after any long gap between
two runs, deleting waits until the new time has stood for a week.
"""

from datetime import datetime, timedelta

from django.utils import timezone

from ratings.lists.models import Notice

LONGEST_GAP, PROBATION = timedelta(days=8), timedelta(days=7)
BELIEVED, DOUBTED = "clock:believed", "clock:doubted"
"""The last day on which it was believed, and the first run after a gap."""


def clock_is_believed() -> bool:
    marks, now = _marks(), timezone.now()
    return (
        now - marks.get(BELIEVED, now) <= LONGEST_GAP or now - marks.get(DOUBTED, now) >= PROBATION
    )


def note_the_time() -> None:
    """Leave a mark for later runs to compare with, writing at most once a day."""
    marks, now = _marks(), timezone.now()
    if not clock_is_believed():
        if DOUBTED not in marks or marks[DOUBTED] > now:
            Notice.objects.update_or_create(key=DOUBTED, defaults={"at": now})
    elif DOUBTED in marks or BELIEVED not in marks or marks[BELIEVED].date() != now.date():
        Notice.objects.update_or_create(key=BELIEVED, defaults={"at": now})
        Notice.objects.filter(key=DOUBTED).delete()


def _marks() -> dict[str, datetime]:
    return dict(Notice.objects.filter(key__in=[BELIEVED, DOUBTED]).values_list("key", "at"))
