"""The log of changes."""

from django.contrib.auth.models import User
from django.db.models import Model, QuerySet
from django.dispatch import Signal

from ratings.base.models import Change
from ratings.words import Message

change_recorded = Signal()
"""Sent with the `change` and its `subject`, in the transaction that makes the change."""


def record_change(by: User | None, subject: Model, what: Message, **details: object) -> Change:
    """Log a change that has just been made, and mark the lists that read its subject.

    `by` is None for a command or the job.
    Name a player only in a change whose subject is that player, where erasing finds it.
    """
    change = Change.objects.create(
        by=by.get_username() if by else "",
        subject_type=subject._meta.label_lower,
        subject_key=str(subject.pk or ""),
        what=what.to_json(),
        details=details,
    )
    change_recorded.send(Change, change=change, subject=subject)
    return change


def changes_of(subject: Model) -> QuerySet[Change]:
    return Change.objects.filter(subject_type=subject._meta.label_lower, subject_key=subject.pk)
