"""The log of changes."""

from django.contrib.auth.models import User
from django.db.models import Model, QuerySet

from ratings.base.models import Change
from ratings.words import Message


def record_change(by: User | None, subject: Model, what: Message, **details: object) -> Change:
    """`by` is None for a command or the job.

    Name a player only in a change whose subject is that player, where erasing finds it.
    """
    return Change.objects.create(
        by=by.get_username() if by else "",
        subject_type=subject._meta.label_lower,
        subject_key=str(subject.pk or ""),
        what=what.to_json(),
        details=details,
    )


def changes_of(subject: Model) -> QuerySet[Change]:
    return Change.objects.filter(subject_type=subject._meta.label_lower, subject_key=subject.pk)
