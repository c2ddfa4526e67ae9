"""What the scheduled job last did, and which lists wait, for the desk and for /health/."""

from datetime import date
from typing import Any, NamedTuple

from django.db import transaction
from django.utils import timezone

from ratings.base.mail import cancel_mail, mail_staff
from ratings.base.models import LastRun
from ratings.lists.dates import next_date
from ratings.lists.holds.holding import MAIL_AGAIN_AFTER
from ratings.lists.holds.lateness import ONE_DAY
from ratings.lists.holds.once import take_turn
from ratings.lists.models import Notice, RatingList
from ratings.words import Message, say


class RunNote(NamedTuple):
    message: Message
    waits: date | None = None
    """The rating date that is held back, if the note is about one."""

    def to_json(self) -> dict[str, Any]:
        return self.message.to_json() | {"waits": self.waits and str(self.waits)}


def current_notes(last_run: LastRun) -> list[dict[str, Any]]:
    """Return the last run's notes, without those on a date that no longer waits."""
    coming = {each.slug: str(next_date(each)) for each in RatingList.objects.all()}
    return [
        note
        for note in last_run.notes
        if note["list"] in coming and note.get("waits") in (None, coming[note["list"]])
    ]


def has_notes_to_replace(rating_list: RatingList, notes: list[RunNote]) -> bool:
    """Tell whether a run between the scheduled ones has changed why a list waits or fails."""
    last = LastRun.objects.first()
    if last is None:
        return False
    own = [note for note in last.notes if note["list"] == rating_list.slug]
    return any(note.waits for note in notes) or any(n["failed"] or n.get("waits") for n in own)


def record_run(
    rating_list: RatingList, notes: list[RunNote], *, failed: bool, scheduled: bool
) -> None:
    """Store this list's notes, and keep the others': lists may run on different workers."""
    with transaction.atomic():
        defaults = {"at": timezone.now(), "succeeded": True}
        last, _ = LastRun.objects.select_for_update().get_or_create(id=1, defaults=defaults)
        slugs = set(RatingList.objects.values_list("slug", flat=True)) - {rating_list.slug}
        key = f"failed:{rating_list.pk}"
        if not failed:
            Notice.objects.filter(key=key).delete()
        elif take_turn(key, again_if_before=timezone.localdate() - MAIL_AGAIN_AFTER + ONE_DAY):
            subject = say("The job failed for {list}", list=rating_list)
            cancel_mail(key)
            mail_staff(subject, notes[-1].message, topic=key)
        last.notes = [note for note in last.notes if note["list"] in slugs] + [
            note.to_json() | {"list": rating_list.slug, "failed": failed} for note in notes
        ]
        last.succeeded = not any(note["failed"] for note in last.notes)
        if scheduled:  # Any other run would hide from /health/ that the schedule has stopped.
            last.at = timezone.now()
        last.save()
