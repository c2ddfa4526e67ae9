"""Locks that let one transaction at a time change reports and games."""

from collections.abc import Iterator
from contextlib import contextmanager

from django.db import transaction

from ratings.base.locks import lock_records
from ratings.tournaments.models import Report
from ratings.tournaments.models.report import BULKY_FIELDS
from ratings.words import Refusal, say

_SMALL_FIELDS = [field.attname for field in Report._meta.fields if field.name not in BULKY_FIELDS]


@contextmanager
def locked_records() -> Iterator[None]:
    """Open a transaction that waits for any other, and for any list that is being computed.

    Row locks would not stop two copies of one file.
    """
    with transaction.atomic():
        lock_records()
        yield


@contextmanager
def locked_report(report: Report) -> Iterator[None]:
    """Lock the records, and reload the report."""
    with locked_records():
        try:
            report.refresh_from_db(fields=_SMALL_FIELDS)
        except Report.DoesNotExist:
            raise Refusal(say("This draft has been deleted. Upload the file again.")) from None
        for name in ("links", "game_ids", "removals"):
            report.__dict__.pop(name, None)  # They are fetched again when they are used.
        yield


def wrong_state(report: Report) -> Refusal:
    return Refusal(
        say(
            "That cannot be done now, because this report's state is “{state}”.",
            state=report.get_state_display(),
        )
    )
