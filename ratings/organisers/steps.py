"""The way from a file to its preview. A step with nothing to ask is passed over."""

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
    if not report.event.errors and (asked := lacking(found)):
        return f"{reverse('report_details', args=[report.pk])}?{urlencode({'ask': asked}, True)}"
    return after_details(found)


def after_details(found: Review) -> str:
    """A file that has to be mended anyway is not worth settling doubts for."""
    asks = found.doubts and not found.event.errors
    return reverse("report_doubts" if asks else "report", args=[found.report.pk])


def lacking(found: Review) -> list[str]:
    """The details that the file does not give, or only hints at."""
    report = found.report
    named = report.name and (report.tournament_id or not is_named_after_its_file(report))
    ids_told = not found.id_kind or report.id_kind or any(each.by_id for each in found.matches)
    known = {
        "name": named,
        "start": report.end,
        "end": report.end,
        "category": _category_is_sure(report),
        "id_kind": ids_told,
        "tournament": nearby_namesake(report) is None,
    }
    return [name for name, is_known in known.items() if not is_known]


def _category_is_sure(report: Report) -> bool:
    if report.category is None:
        return False
    if report.tournament_id or report.was_typed or is_hinted(report.event):
        return True
    return Category.objects.filter(scoring=report.category.scoring).count() == 1
