"""A report's details: its name, days and category, and the tournament that it belongs to."""

from typing import Any

from django.contrib.auth.models import User

from ratings.base.changes import record_change
from ratings.base.validation import check_fields
from ratings.reports.placing import place_draft
from ratings.reports.queueing import after_editing
from ratings.tournaments.access import may_report_on
from ratings.tournaments.locking import locked_report, wrong_state
from ratings.tournaments.models import Report
from ratings.words import Refusal, say

DETAILS = (
    *("name", "start", "end", "category", "system", "place"),
    *("id_kind", "tournament", "partial", "only_adds", "keep_repeats"),
)
FIXED_ONCE_SENT = {"tournament", "partial", "only_adds"}


def set_details(report: Report, *, by: User | None = None, **details: Any) -> None:
    """Change any of `DETAILS`, and leave the others as they are.

    With a `tournament`, the report is its first (if it was announced), its new version, or with
    `partial` a further part. With None it is a new tournament.
    """
    with locked_report(report):
        if not report.is_open:
            raise wrong_state(report)
        changed = {name: new for name, new in details.items() if getattr(report, name) != new}
        if not changed:
            return
        check_details(report, changed, by or report.sender)
        values = {
            name: (_logged(getattr(report, name)), _logged(new)) for name, new in changed.items()
        }
        for name, value in changed.items():
            setattr(report, name, value)
        if "tournament" in changed:
            report.is_separate, report.corrects = report.tournament is None, None
        place_draft(report)
        report.save(update_fields={*changed, "tournament", "category", "is_separate", "corrects"})
        record_change(by, report, say("Details changed."), values=values)
        after_editing(report, by)


def _logged(value: object) -> object:
    return value if value is None or isinstance(value, bool) else str(value)


def check_details(report: Report, changed: dict[str, Any], by: User | None) -> None:
    """Refuse new details that are not valid, or that this user may not give."""
    if unknown := changed.keys() - set(DETAILS):
        raise TypeError(f"Not details of a report: {sorted(unknown)}")
    check_fields(Report(**changed), *changed)
    start, end = changed.get("start", report.start), changed.get("end", report.end)
    if start and end and end < start:
        raise Refusal(say("The last day is before the first."))
    if report.state != Report.State.DRAFT and FIXED_ONCE_SENT & changed.keys():
        raise Refusal(
            say("This report has been sent, so where it belongs is fixed. Upload it again.")
        )
    if changed.get("keep_repeats") and by is not None and not by.is_staff:
        raise Refusal(say("Only staff can rule that repeated games were really played again."))
    tournament = changed.get("tournament")
    if tournament is not None and not may_report_on(by, tournament):
        raise Refusal(say("That tournament is another club's. Choose one of your own."))
