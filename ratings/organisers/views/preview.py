"""A report's own page: what was read, what was found, and sending it."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _

from ratings.accounts.roles import is_reviewer, signed_in
from ratings.base.mail import sends_mail
from ratings.formats.findings import Finding, Grade
from ratings.organisers.access import (
    may_change,
    may_download,
    with_changeable_report,
    with_visible_report,
)
from ratings.organisers.how_read import how_report_was_read
from ratings.organisers.overview import first_lists, progress_of
from ratings.organisers.report_table import report_table, search_entrants
from ratings.organisers.ticks import all_ticked, grouped
from ratings.reports.checks import membership
from ratings.reports.comparing.ledger import sent_reports
from ratings.reports.details import set_details
from ratings.reports.matching.match import Decision
from ratings.reports.name_mask import NameMask
from ratings.reports.previewing import Outlook, preview
from ratings.reports.review import Review
from ratings.reports.reviewing import review_report
from ratings.reports.sending import send_report
from ratings.reports.withdrawing import may_withdraw
from ratings.tournaments.models import Report
from ratings.tournaments.old_drafts import kept_until
from ratings.web.forms import refusals_shown
from ratings.web.paging import counted_page
from ratings.web.parameters import text_in

A_PAGE, LISTED_ABOVE = 100, 20
EXTENTS = {
    "whole": {"partial": False, "only_adds": False},
    "part": {"partial": True, "only_adds": False},
    "further": {"partial": True, "only_adds": True},
}


@with_visible_report
def show(request: HttpRequest, report: Report) -> HttpResponse:
    return _page(request, report)


@with_changeable_report
def send(request: HttpRequest, report: Report) -> HttpResponse:
    if request.method != "POST":
        return redirect("report", report.pk)
    user, ticks = signed_in(request), request.POST.getlist("tick")
    found, seen = review_report(report), request.POST.get("seen")
    warnings = _findings(found, NameMask.of_review(user, found))["warning"]
    is_as_seen = seen in (None, found.fingerprint) and report.state != Report.State.WAITING
    if is_as_seen and not all_ticked(warnings, ticks):
        messages.error(request, _("Tick each warning, to show that you have checked it."))
        return _page(request, report, ticks)
    with refusals_shown(request):
        if not send_report(report, user, ticked=bool(warnings), seen=seen):
            messages.info(request, _("This report had already been sent."))
        elif report.state == Report.State.ACCEPTED:
            messages.success(request, _("Sent, and accepted at once."))
        elif not (sends_mail() and user.email):
            messages.success(
                request, _("Sent. You will get no mail, so look here to see if it is accepted.")
            )
        else:
            messages.success(
                request, _("Sent. You will get a mail when it is accepted or returned.")
            )
    return redirect("report", report.pk)


@with_changeable_report
def set_extent(request: HttpRequest, report: Report) -> HttpResponse:
    """Mark a draft as the whole tournament, a part, or further games only."""
    if extent := EXTENTS.get(request.POST.get("extent", "")):
        with refusals_shown(request):
            set_details(report, by=signed_in(request), **extent)
    return redirect("report", report.pk)


@with_visible_report
def findings(request: HttpRequest, report: Report) -> HttpResponse:
    found = review_report(report)
    by_grade = _findings(found, NameMask.of_review(signed_in(request), found))
    every = [finding for of_grade in by_grade.values() for finding in of_grade]
    page = counted_page(request, every, 2 * A_PAGE)
    return render(request, "organisers/findings.html", {"report": report, "page": page})


def _page(request: HttpRequest, report: Report, ticks: Sequence[str] = ()) -> HttpResponse:
    user = signed_in(request)
    found = preview(report) if report.is_open else review_report(report)
    outlooks = getattr(found, "outlooks", [])
    mask = NameMask.of_review(user, found)
    estimated = [each for each in outlooks if each.dates]
    changeable = may_change(user, report)
    changes = mask.in_changes(found.difference)
    erased = _erased_members(found)
    has_outlooks = report.is_open and not found.errors
    context = {
        "report": report,
        "found": found,
        "scoring": report.category.scoring if report.category else "",
        "erased": erased,
        "guests": sum(
            m.decision is Decision.GUEST and m.entrant not in erased for m in found.matches
        ),
        "groups": {grade: grouped(each) for grade, each in _findings(found, mask).items()},
        "not_members": membership.check(found) if report.state == Report.State.ACCEPTED else (),
        "ticks": ticks,
        "hidden": mask.hidden_ids,
        "outlooks": outlooks,
        "estimated": estimated,
        "progress": None if has_outlooks else progress_of(report, first_lists()),
        "changes": counted_page(request, changes, A_PAGE, "changes"),
        "changeable": changeable,
        "editable": changeable and report.is_open,
        "sendable": changeable and report.is_open and report.state != Report.State.WAITING,
        "withdrawable": changeable and may_withdraw(report),
        "downloadable": report.upload and not report.upload.erased and may_download(user, report),
        "how_read": how_report_was_read(user, report),
        "typed": report.was_typed,
        "removed": [change.old for change in changes if change.new is None][:A_PAGE],
        "corrected": [change for change in changes if change.old and change.new][:LISTED_ABOVE],
        "may_set_extent": changeable and report.state == Report.State.DRAFT,
        "kept_until": None if report.received_at else kept_until(report),
        "successor": _successor(report),
        "reviewer": is_reviewer(user),
        "one_of_several": report.sender == user
        and report.upload is not None
        and report.upload.reports.count() > 1,
    }
    return render(request, "organisers/report.html", context | _table(request, found, estimated))


def _successor(report: Report) -> Report | None:
    """Return the last of the reports that have replaced this one."""
    if report.state != Report.State.REPLACED:
        return None
    later = [each for each in sent_reports(report.tournament_id) if each.turn >= report.turn]
    standing = [each for each in later if each.state != Report.State.REPLACED]
    sharing = (
        each
        for each in reversed(standing)
        if each.corrects_id == report.pk or each.games_touched & report.games_touched
    )
    return next(sharing, None)


def _erased_members(found: Review) -> set[int]:
    """Return the entrants of a closed report whose player has since been erased."""
    links = [] if found.report.is_open else found.report.links
    return {m.entrant for m, pk in zip(found.matches, links, strict=False) if pk and not m.player}


def _findings(found: Review, mask: NameMask) -> dict[str, list[Finding]]:
    masked = [replace(each, cause=mask.in_message(each.cause)) for each in found.findings]
    return {grade.value: [each for each in masked if each.grade is grade] for grade in Grade}


def _table(request: HttpRequest, found: Review, outlooks: list[Outlook]) -> dict[str, Any]:
    text = text_in(request, "q")
    matches = search_entrants(found.event, found.matches, text)
    page = counted_page(request, matches, A_PAGE)
    rounds, rows = report_table(found.event, list(page))
    for row in rows:
        for outlook in outlooks:
            old, new = outlook.changes.get(row.match.entrant, (None, None))
            row.estimates.append((old, new, new - old if old and new else None))
    placings = any(game.table for game in found.event.pairings[:1])
    search = {"text": text, "near": matches.near}
    return search | {"page": page, "rounds": rounds, "rows": rows, "placings": placings}
