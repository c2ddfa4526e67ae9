"""Whether a report's file may be read in another way, and what its preview says of that."""

from django.contrib.auth.models import User
from django.urls import reverse

from ratings.organisers.access import may_change
from ratings.tournaments.models import Report
from ratings.web.columns.how_read import HowRead, how_read

TABLES = ("games", "placings")


def may_reread(user: User, report: Report) -> bool:
    """A draft is its sender's own. A report that was sent can be corrected by others too."""
    is_theirs = report.sender_id == user.pk or report.received_at is not None
    return is_theirs and may_change(user, report) and not report.was_typed


def how_report_was_read(user: User, report: Report) -> HowRead | None:
    is_over = report.state in (Report.State.WITHDRAWN, Report.State.REPLACED)
    if is_over or report.upload_id is None or not may_reread(user, report):
        return None
    address = reverse("report_columns", args=[report.pk])
    return how_read(report.upload_id, address, report.event.format in TABLES)
