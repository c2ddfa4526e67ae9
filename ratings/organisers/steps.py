"""Chooses the next page between an upload and its preview, skipping any with nothing to ask."""

from django.urls import reverse
from django.utils.http import urlencode

from ratings.reports.categories import is_hinted
from ratings.reports.placing import nearby_namesake
from ratings.reports.receiving import is_named_after_its_file
from ratings.reports.review import Review
from ratings.reports.reviewing import review_report
from ratings.tournaments.models import Category, Report


def after_upload(drafts: list[Report]) -> str:
    if len(drafts) > 1:
        return reverse("upload_events", args=[drafts[0].upload_id])
    return first_step(drafts[0])


def first_step(report: Report) -> str:
    if report.state != Report.State.DRAFT:
        return reverse("report", args=[report.pk])
    found = review_report(report)
    if not report.event.errors and (asked := missing_details(found)):
        return f"{reverse('report_details', args=[report.pk])}?{urlencode({'ask': asked}, True)}"
    return after_details(found)


def after_details(found: Review) -> str:
    """Return the URL of the doubts, or of the preview if there are none or the file has errors."""
    asks = found.doubts and not found.event.errors
    return reverse("report_doubts" if asks else "report", args=[found.report.pk])


def missing_details(found: Review) -> list[str]:
    """List the details that the file does not give, or only hints at."""
    report = found.report
    named = report.name and (report.tournament_id or not is_named_after_its_file(report))
    ids_known = not found.id_kind or report.id_kind or any(each.by_id for each in found.matches)
    known = {
        "name": named,
        "start": report.end,
        "end": report.end,
        "category": _category_is_sure(report),
        "id_kind": ids_known,
        "tournament": nearby_namesake(report) is None,
    }
    return [name for name, is_known in known.items() if not is_known]


def _category_is_sure(report: Report) -> bool:
    if report.category is None:
        return False
    if report.tournament_id or report.was_typed or is_hinted(report.event):
        return True
    return Category.objects.filter(scoring=report.category.scoring).count() == 1
