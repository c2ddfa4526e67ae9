"""Sending a reminder once, however many runs and workers find it due."""

from datetime import date

from django.utils import timezone

from ratings.lists.models import Notice


def had_turn(key: str, *, since: date) -> bool:
    """Tell, without writing, whether a reminder was recorded on or after that day."""
    return Notice.objects.filter(key=key, at__date__gte=since).exists()


def take_turn(key: str, *, again_if_before: date | None = None) -> bool:
    """Record a reminder, and return whether it is this caller's to send.

    It is if it was never recorded, or only on a day before `again_if_before`. Call it in the
    transaction that stores the mail.
    """
    notice, created = Notice.objects.get_or_create(key=key)
    if created or again_if_before is None or timezone.localdate(notice.at) >= again_if_before:
        return created
    return Notice.objects.filter(key=key, at=notice.at).update(at=timezone.now()) > 0
