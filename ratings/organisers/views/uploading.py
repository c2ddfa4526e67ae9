"""Uploading a file, and waiting while it is read."""

from typing import Any

from django.conf import settings
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils import timezone
from django.utils.http import content_disposition_header
from django.views.decorators.csrf import csrf_exempt, csrf_protect

from ratings.accounts.roles import signed_in
from ratings.base.jobs import jobs_of
from ratings.base.models import Job, Upload
from ratings.formats.exports.blank_tables import blank_csv, blank_xlsx
from ratings.formats.limits import MEGABYTE, check_size
from ratings.organisers.access import for_senders, may_change
from ratings.organisers.forms.reports import UploadForm, VersionForm
from ratings.organisers.how_read import how_report_was_read
from ratings.organisers.overview import awaiting_results
from ratings.organisers.uploads import read_upload, take_file
from ratings.tournaments.access import may_report_on
from ratings.tournaments.models import Report, Tournament
from ratings.web.forms import refusals_on
from ratings.web.parameters import number_in
from ratings.words import Refusal

FORM_BYTES = 10_000
"""Room for what a form sends beside its file."""
BLANKS = {"csv": blank_csv, "xlsx": blank_xlsx}


# The CSRF check reads the whole body, so it comes after the checks of who asks and of the size.
@csrf_exempt
@for_senders
def upload(request: HttpRequest) -> HttpResponse:
    announced_length = request.META.get("CONTENT_LENGTH") or "0"
    try:
        if announced_length.isdecimal():
            check_size(settings.UPLOAD_LIMITS, size=int(announced_length) - FORM_BYTES)
    except Refusal as refusal:
        return _upload_page(request, _form(request), too_large=refusal.message, status=413)
    return _take_upload(request)


@csrf_protect
def _take_upload(request: HttpRequest) -> HttpResponse:
    form = _form(request, request.POST, request.FILES) if request.POST or request.FILES else None
    if form and form.is_valid():
        file = form.cleaned_data["file"]
        with refusals_on(form):
            step = take_file(
                file.name,
                file.read(),
                signed_in(request),
                tournament=asked_tournament(request),
                partial=form.cleaned_data.get("partial"),
                instead=corrected_report(request),
            )
            return onward(step)
    return _upload_page(request, form or _form(request))


def corrected_report(request: HttpRequest) -> Report | None:
    """Return the report that the address says this file corrects, if the user may change it."""
    report = Report.objects.filter(pk=number_in(request, "instead") or 0).first()
    return report if report and may_change(signed_in(request), report) else None


def _form(request: HttpRequest, *sent: Any) -> UploadForm:
    tournament = asked_tournament(request)
    sent_before = tournament and tournament.reports.exclude(received_at=None).exists()
    return VersionForm(*sent) if sent_before else UploadForm(*sent)


def _upload_page(
    request: HttpRequest, form: UploadForm, status: int = 200, **context: Any
) -> HttpResponse:
    limit = settings.UPLOAD_LIMITS.file_bytes or 0
    context |= {
        "form": form,
        "tournament": asked_tournament(request),
        "announced": awaiting_results(signed_in(request)).filter(start__lte=timezone.localdate()),
        "limit": limit,
        "limit_mb": f"{limit / MEGABYTE:.3g}",
    }
    return render(request, "organisers/upload.html", context, status=status)


def asked_tournament(request: HttpRequest) -> Tournament | None:
    """Return the tournament in `?tournament=`, of which the upload is a version or a part."""
    pk = number_in(request, "tournament")
    tournament = get_object_or_404(Tournament, pk=pk) if pk else None
    if tournament and not may_report_on(signed_in(request), tournament):
        raise Http404
    return tournament


def onward(step: str | Job) -> HttpResponse:
    return redirect("upload_progress", step.pk) if isinstance(step, Job) else redirect(step)


@for_senders
def progress(request: HttpRequest, pk: int) -> HttpResponse:
    job = get_object_or_404(jobs_of(read_upload), pk=pk, started_by=request.user)
    if job.state == Job.State.DONE and job.result:
        return redirect(job.result["url"])
    response = render(request, "organisers/progress.html", {"job": job})
    if not job.finished:
        response["Refresh"] = "1"
    return response


@for_senders
def events(request: HttpRequest, pk: int) -> HttpResponse:
    file = get_object_or_404(Upload.objects.defer("content"), pk=pk, sent_by=request.user)
    reports = Report.objects.filter(upload=file).order_by("pk")
    standing = reports.exclude(state=Report.State.WITHDRAWN).first()
    how_read = standing and how_report_was_read(signed_in(request), standing)
    context = {"file": file, "reports": reports, "how_read": how_read}
    return render(request, "organisers/events.html", context)


def blank_table(request: HttpRequest, kind: str, ending: str) -> HttpResponse:
    return attachment(f"{kind}.{ending}", BLANKS[ending](kind))


def attachment(name: str, content: bytes) -> HttpResponse:
    """Return the content as a download, which the browser never displays."""
    response = HttpResponse(content, content_type="application/octet-stream")
    response["Content-Disposition"] = content_disposition_header(True, name) or "attachment"
    return response
