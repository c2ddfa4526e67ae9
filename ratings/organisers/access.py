"""Who may open the organisers' pages, and which reports they may see and change there."""

from collections.abc import Callable
from functools import wraps
from typing import Any

from django.contrib.auth.decorators import login_required
from django.contrib.auth.models import User
from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.views.decorators.cache import never_cache

from ratings.accounts.roles import has_staff_right, is_reviewer, signed_in
from ratings.tournaments.access import may_report_on, organiser_of, visible_reports
from ratings.tournaments.models import Report

View = Callable[..., HttpResponse]


def may_send(user: User) -> bool:
    return is_reviewer(user) or organiser_of(user) is not None


def may_change(user: User, report: Report) -> bool:
    if is_reviewer(user):
        return True
    if organiser_of(user) is None:
        return False
    if report.sender_id == user.pk:
        return True
    sent = report.state != Report.State.DRAFT
    return sent and report.tournament is not None and may_report_on(user, report.tournament)


def may_download(user: User, report: Report) -> bool:
    """Check the right to the original file, which may hold full birth dates."""
    return may_change(user, report) or has_staff_right(user, "base.view_upload")


def for_senders(view: View) -> View:
    @wraps(view)
    def guarded(request: HttpRequest, **arguments: Any) -> HttpResponse:
        if not may_send(signed_in(request)):
            return render(request, "organisers/not_an_organiser.html", status=403)
        return view(request, **arguments)

    return never_cache(login_required(guarded))


def with_visible_report(view: View) -> View:
    """Pass the view the report that `pk` names. Another club's report is a 404."""

    @wraps(view)
    def guarded(request: HttpRequest, pk: int) -> HttpResponse:
        user = signed_in(request)
        if not (may_send(user) or has_staff_right(user, "tournaments.view_report")):
            raise PermissionDenied
        reports = Report.objects.all() if is_reviewer(user) else visible_reports(user)
        reports = reports.select_related("upload").defer("upload__content")
        return view(request, get_object_or_404(reports, pk=pk))

    return never_cache(login_required(guarded))


def with_changeable_report(view: View) -> View:
    @wraps(view)
    def guarded(request: HttpRequest, report: Report) -> HttpResponse:
        if not may_change(signed_in(request), report):
            raise PermissionDenied
        return view(request, report)

    return with_visible_report(guarded)
