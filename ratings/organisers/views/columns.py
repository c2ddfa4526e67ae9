"""Naming the columns of a file of results: before it has a report, or to read it differently."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.urls import reverse
from django.utils.translation import gettext as _

from ratings.accounts.roles import signed_in
from ratings.base.models import Upload, UploadLayout
from ratings.organisers.access import for_senders, with_changeable_report
from ratings.organisers.how_read import may_reread
from ratings.organisers.uploads import go_on_with
from ratings.organisers.views.uploading import asked_tournament, corrected_report, onward
from ratings.tournaments.models import Report
from ratings.web.columns.page import columns_page
from ratings.words import Refusal, say

State = Report.State


@for_senders
def name_columns(request: HttpRequest, pk: int) -> HttpResponse:
    of_results = UploadLayout.objects.filter(upload=pk, purpose="results").values("upload")
    upload = get_object_or_404(Upload, pk__in=of_results, sent_by=request.user)
    if report := upload.reports.order_by("pk").first():
        # It was answered already, as after a double click or going back.
        return read_differently(request, pk=report.pk)
    tournament, instead = asked_tournament(request), corrected_report(request)
    options = {
        "tournament": tournament and tournament.pk,
        "partial": {"0": False, "1": True}.get(request.GET.get("partial", "")),
        "instead": instead and instead.pk,
    }
    return columns_page(
        request,
        upload,
        "results",
        lambda answered: onward(go_on_with(answered, **options)),
        reverse("upload"),
    )


@with_changeable_report
def read_differently(request: HttpRequest, report: Report) -> HttpResponse:
    """Replace the file's drafts with new ones, which correct those reports that were sent."""
    upload, back = report.upload, reverse("report", args=[report.pk])
    if upload is None or not may_reread(signed_in(request), report):
        return redirect(back)
    standing = upload.reports.exclude(state__in=(State.WITHDRAWN, State.REPLACED))

    def read_again(answered: Upload) -> HttpResponse:
        before = list(standing.values_list("pk", flat=True))
        if not before and not answered.reports.exists():
            raise Refusal(say("This report has been withdrawn or replaced. Upload the file again."))
        return onward(go_on_with(answered, read_before=before))

    notice = ""
    if standing.exclude(received_at=None).exists():
        notice = _(
            "This file has been sent. Reading it differently makes a correction, "
            "which you check and send in its turn."
        )
    elif standing.count() > 1:
        notice = _("All the events in this file are read again, and their drafts are replaced.")
    return columns_page(request, upload, "results", read_again, back, notice=notice)
