"""Whether corrections may be pending, judged from the marks. Only a job can tell for sure."""

from dataclasses import dataclass
from itertools import groupby

from ratings.base.jobs import jobs_of
from ratings.base.models import Change, Job
from ratings.desk.jobs.corrections import check_for_corrections
from ratings.lists.marks import marks_on_published
from ratings.lists.models import Edition

CAUSES_SHOWN = 10


@dataclass(frozen=True)
class CorrectionStatus:
    last_check: Job | None
    found: bool
    """The last check found corrections, and they have not been published."""
    unchecked: bool
    """Something has changed since that check, which may touch a published list."""

    def causes(self) -> list[Change]:
        """Return the latest lines of the log that left a mark. A merge has two, and shows once."""
        changes = Change.objects.filter(pk__in=marks_on_published().values("cause"))
        alike = groupby(changes[: 2 * CAUSES_SHOWN], _action)
        return [next(same) for _, same in alike][:CAUSES_SHOWN]


def _action(change: Change) -> object:
    """An action on two players logs the same words and reason for each."""
    may_be_paired = change.subject_type == "players.player" and "reason" in change.details
    return (change.by, change.what, change.details) if may_be_paired else change.pk


def correction_status() -> CorrectionStatus:
    last = jobs_of(check_for_corrections).filter(state=Job.State.DONE).first()
    marked = marks_on_published().exists()
    if last is None:
        return CorrectionStatus(None, False, marked)
    ids = [each["edition"] for each in last.result["editions"]]
    published_since = Edition.objects.filter(published_at__gt=last.created_at)
    found = Edition.objects.current().filter(pk__in=ids).exists() or (
        bool(last.result["conversions"]) and not published_since.filter(number__gt=1).exists()
    )
    # Corrections that it found also affect any list that was published since.
    return CorrectionStatus(last, found, marked or (found and published_since.exists()))
