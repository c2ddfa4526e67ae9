"""Drafts that were never sent are deleted in the end."""

from datetime import date, timedelta

from django.db.models import QuerySet
from django.utils import timezone

from ratings.base.changes import changes_of, record_change
from ratings.tournaments.locking import locked_records
from ratings.tournaments.models import Report
from ratings.words import say

KEPT = timedelta(days=90)


def kept_until(draft: Report) -> date:
    """Return a draft's last day. Each change to it puts that off."""
    changed = changes_of(draft).values_list("at", flat=True).first() or draft.created_at
    return timezone.localdate(max(changed, draft.created_at)) + KEPT


def clear_old_drafts() -> None:
    """Delete the drafts whose time is up, discarded or not. Their lines in the log stay."""
    today = timezone.localdate()
    for draft in list(_never_sent().filter(created_at__lt=timezone.now() - KEPT)):
        if kept_until(draft) < today:
            with locked_records():
                if _never_sent().filter(pk=draft.pk).exists() and kept_until(draft) < today:
                    record_change(None, draft, say("Deleted, because it was never sent."))
                    draft.delete()


def _never_sent() -> QuerySet[Report]:
    states = [Report.State.DRAFT, Report.State.WITHDRAWN]
    return Report.objects.filter(state__in=states, received_at=None, accepted_at=None)
