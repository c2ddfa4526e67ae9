"""An organiser's reports."""

from django.contrib import messages
from django.core.exceptions import PermissionDenied
from django.core.paginator import Paginator
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils import timezone
from django.utils.translation import gettext as _

from ratings.base.forms import refusals_on
from ratings.organisers import steps
from ratings.organisers.access import (
    changing_report,
    for_senders,
    may_download,
    seeing_report,
    signed_in,
)
from ratings.organisers.forms.reports import DetailsForm
from ratings.organisers.overview import awaiting_results, dues_of, own_reports
from ratings.organisers.views.uploading import attachment
from ratings.reports.details import set_details
from ratings.reports.returning import withdraw_report
from ratings.reports.reviewing import review_report
from ratings.tournaments.models import Report
from ratings.words import Refusal

A_PAGE = 20


@for_senders
def my_reports(request: HttpRequest) -> HttpResponse:
    user = signed_in(request)
    page = Paginator(own_reports(user), A_PAGE).get_page(request.GET.get("page"))
    dues = dues_of(list(page))
    context = {
        "page": page,
        "lines": [(report, dues.get(report.pk)) for report in page],
        "announced": awaiting_results(user),
        "today": timezone.localdate(),
    }
    return render(request, "organisers/my_reports.html", context)


@changing_report
def start(request: HttpRequest, report: Report) -> HttpResponse:
    return redirect(steps.first_step(report))


@changing_report
def details(request: HttpRequest, report: Report) -> HttpResponse:
    if not report.is_open:
        return redirect("report", report.pk)
    user = signed_in(request)
    hints = {} if report.name else {"name": steps.file_stem(report)}
    form = DetailsForm(report, user, request.POST or None, hints)
    if form.is_valid():
        with refusals_on(form):
            set_details(report, by=user, **form.cleaned_data)
            return redirect(steps.after_details(review_report(report)))
    asked = [name for name in form.fields if name in request.GET.getlist("ask")]
    context = {"report": report, "form": form, "asked": asked}
    return render(request, "organisers/details.html", context)


@seeing_report
def original_file(request: HttpRequest, report: Report) -> HttpResponse:
    if not may_download(signed_in(request), report):
        raise PermissionDenied
    if report.upload is None or report.upload.erased:
        raise Http404
    return attachment(report.upload.name, bytes(report.upload.content))


@changing_report
def withdraw(request: HttpRequest, report: Report) -> HttpResponse:
    is_draft = report.state == Report.State.DRAFT
    if request.method != "POST":
        return render(request, "organisers/withdraw.html", {"report": report, "is_draft": is_draft})
    try:
        withdraw_report(report, signed_in(request))
    except Refusal as refusal:
        messages.error(request, refusal.message.text(_))
        return redirect("report", report.pk)
    done = _("The draft has been discarded.") if is_draft else _("The report has been withdrawn.")
    messages.success(request, done)
    return redirect("my_reports")
