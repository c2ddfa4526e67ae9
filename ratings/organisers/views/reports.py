"""An organiser's reports."""

from django.contrib import messages
from django.core.exceptions import PermissionDenied
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils import timezone
from django.utils.translation import gettext as _

from ratings.accounts.roles import signed_in
from ratings.organisers import steps
from ratings.organisers.access import (
    for_senders,
    may_download,
    with_changeable_report,
    with_visible_report,
)
from ratings.organisers.forms.reports import DetailsForm
from ratings.organisers.overview import awaiting_results, first_lists, own_reports, progress_of
from ratings.organisers.views.uploading import attachment
from ratings.reports.details import set_details
from ratings.reports.name_mask import NameMask
from ratings.reports.receiving import file_stem
from ratings.reports.reviewing import review_report
from ratings.reports.withdrawing import taking_back, withdraw_report
from ratings.tournaments.models import Report
from ratings.web.forms import refusals_on, refusals_shown
from ratings.web.paging import counted_page

A_PAGE, CHANGES_A_PAGE = 20, 100


@for_senders
def my_reports(request: HttpRequest) -> HttpResponse:
    user = signed_in(request)
    page, lists = counted_page(request, own_reports(user), A_PAGE), first_lists()
    context = {
        "page": page,
        "lines": [(report, progress_of(report, lists)) for report in page],
        "announced": awaiting_results(user),
        "today": timezone.localdate(),
    }
    return render(request, "organisers/my_reports.html", context)


@with_changeable_report
def start(request: HttpRequest, report: Report) -> HttpResponse:
    return redirect(steps.first_step(report))


@with_changeable_report
def details(request: HttpRequest, report: Report) -> HttpResponse:
    if not report.is_open:
        return redirect("report", report.pk)
    user = signed_in(request)
    hints = {} if report.name else {"name": file_stem(report)}
    form = DetailsForm(report, user, request.POST or None, hints)
    if form.is_valid():
        with refusals_on(form):
            set_details(report, by=user, **form.cleaned_data)
            return redirect(steps.after_details(review_report(report)))
    asked = [name for name in form.fields if name in request.GET.getlist("ask")]
    context = {"report": report, "form": form, "asked": asked}
    return render(request, "organisers/details.html", context)


@with_visible_report
def original_file(request: HttpRequest, report: Report) -> HttpResponse:
    if not may_download(signed_in(request), report):
        raise PermissionDenied
    if report.upload is None or report.upload.erased:
        raise Http404
    return attachment(report.upload.name, bytes(report.upload.content))


@with_changeable_report
def withdraw(request: HttpRequest, report: Report) -> HttpResponse:
    user, is_draft = signed_in(request), report.received_at is None
    if request.method == "POST":
        with refusals_shown(request):
            done = withdraw_report(report, user, seen=request.POST.get("seen"))
            if is_draft:
                messages.success(request, _("The draft has been discarded."))
            elif done:
                messages.success(request, _("The report has been withdrawn."))
            else:
                messages.info(request, _("This report had already been withdrawn."))
            return redirect("my_reports")
        return redirect("report_withdraw", report.pk)
    if report.state == Report.State.WITHDRAWN:
        return redirect("report", report.pk)
    taken = taking_back(report)
    changes = NameMask(user, taken.ledger, report).in_changes(taken.difference)
    context = {
        "report": report,
        "is_draft": is_draft,
        "taken": taken,
        "scoring": report.category.scoring if report.category else "",
        "changes": counted_page(request, changes, CHANGES_A_PAGE, "changes"),
    }
    return render(request, "organisers/withdraw.html", context)
