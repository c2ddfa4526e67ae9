"""Sending results with a token: the same steps, and the same findings, as on the upload page."""

from datetime import date
from typing import Any, Literal

from django.conf import settings
from django.contrib.auth.models import User
from django.http import HttpRequest
from django.shortcuts import get_object_or_404
from django.urls import reverse
from ninja import Field, File, Form, Router, Schema, Status, UploadedFile
from ninja.security import HttpBearer

from ratings.accounts.tokens import organiser_for_token
from ratings.api import schemas
from ratings.api.answers import Json
from ratings.base.models import Upload
from ratings.formats.columns.options import guessed_columns, layout_from_text
from ratings.formats.limits import check_size
from ratings.formats.parsing.table_layout import ColumnsNeeded
from ratings.reports.categories import category_named
from ratings.reports.name_mask import NameMask
from ratings.reports.receiving import receive_upload
from ratings.reports.reviewing import review_report
from ratings.reports.sending import send_report
from ratings.tournaments.access import own_tournaments, visible_reports
from ratings.tournaments.models import Report
from ratings.web.templatetags.words import words
from ratings.words import Refusal, say


class OrganiserToken(HttpBearer):
    def authenticate(self, request: HttpRequest, token: str) -> User | None:
        organiser = organiser_for_token(token)
        return organiser.user if organiser else None


class Details(Schema):
    """What the file lacks, or has wrong."""

    name: str | None = None
    start: date | None = None
    end: date | None = None
    category: str | None = None
    id_kind: Literal["member", "fide", "other"] | None = None
    tournament: int | None = None
    partial: bool | None = None


class Layout(Schema):
    """How a table is to be read, where it is not understood by itself."""

    columns: str = Field("", description="By number or heading: date=1,white=2,black=3,result=4")
    sheet: str = ""
    header: str = Field("", description="The header's line, or none.")
    date_order: Literal["", "dmy", "mdy", "ymd"] = ""
    encoding: str = Field("", description="Of any text file, such as windows-1250.")
    results: str = Field("", description="What the table's own results mean: W=1-0,L=0-1")
    wins: Literal["", "highest", "lowest"] = ""


class UploadProblem(schemas.Problem):
    """For a table that was not understood, this has what was seen in it."""

    sheets: list[str] | None = None
    headings: list[str] | None = None
    first_row: list[str] | None = None
    columns: str | None = Field(None, description="A guess, to check and send as `columns`.")
    unknown_results: list[str] | None = None


router = Router(tags=["reports"], auth=OrganiserToken())


@router.post("/", response={201: list[schemas.Report], 400: UploadProblem})
def upload(
    request: HttpRequest, file: File[UploadedFile], details: Form[Details], layout: Form[Layout]
) -> Any:
    """Makes a draft for each event in the file. Nothing is handed in before you send it."""
    user = _sender(request)
    check_size(settings.UPLOAD_LIMITS, size=file.size or 0)
    given = _resolved(details, user)
    _refuse_nul(layout.dict())
    given["layout"] = layout_from_text("results", **layout.dict())
    stored = Upload.store(file.name or "", file.read(), user)
    try:
        drafts = receive_upload(stored, user, settings.UPLOAD_LIMITS, **given)
    except ColumnsNeeded as question:
        return Status(400, _question(question))
    return Status(201, [_report(request, draft) for draft in drafts])


@router.get("/{int:id}/", response=schemas.Report)
def report(request: HttpRequest, id: int) -> Json:
    return _report(request, _own_report(request, id))


@router.post("/{int:id}/send/", response={200: schemas.Report, 400: schemas.Problem})
def send(
    request: HttpRequest, id: int, tick_warnings: bool = False, version: str | None = None
) -> Json:
    """Sends it. An error is refused, and so is a warning that is not ticked.

    With `version`, it is also refused if it no longer is as that answer showed it.
    """
    found = _own_report(request, id)
    send_report(found, _sender(request), ticked=tick_warnings, seen=version)
    return _report(request, found)


def _sender(request: Any) -> User:
    # A token skips the second factor, so it must never carry staff permissions.
    request.auth.is_staff = False
    return request.auth


def _own_report(request: HttpRequest, report_id: int) -> Report:
    return get_object_or_404(visible_reports(_sender(request)), pk=report_id)


def _refuse_nul(fields: Json) -> None:
    if any("\0" in value for value in fields.values() if isinstance(value, str)):
        raise Refusal(say("Text cannot hold a NUL character."))


def _question(question: ColumnsNeeded) -> Json:
    survey = question.survey
    return {
        "detail": words(question.message),
        "sheets": survey.sheets,
        "headings": survey.headings if survey.layout.header else [],
        "first_row": survey.first_row,
        "columns": guessed_columns(survey),
        "unknown_results": survey.unknown_results,
    }


def _resolved(details: Details, user: User) -> Json:
    given = details.dict(exclude_none=True)
    _refuse_nul(given)
    if details.tournament is not None:
        given["tournament"] = get_object_or_404(own_tournaments(user), pk=details.tournament)
    if details.category is not None:
        given["category"] = category_named(details.category)
    return given


def _report(request: HttpRequest, report: Report) -> Json:
    answer = {
        "id": report.pk,
        "state": report.state,
        "name": report.name,
        "players": report.player_count,
        "games": report.game_count,
        "tournament": report.tournament_id,
        "remark": report.remark,
        "url": request.build_absolute_uri(reverse("report", args=[report.pk])),
    }
    if not report.is_open:
        return answer | {"findings": [], "doubts": [], "partial": report.partial}
    found = review_report(report)
    mask = NameMask.of_review(_sender(request), found)
    entrants = report.event.entrants
    findings = [
        {"grade": each.grade, "line": each.line, "text": words(mask.in_message(each.cause))}
        for each in found.findings
    ]
    doubts = [
        {
            "name": entrants[doubt.entrant].label,
            "line": entrants[doubt.entrant].line,
            "text": words(mask.in_message(doubt.reason)),
        }
        for doubt in found.doubts
    ]
    removed = [each.old for each in mask.in_changes(found.difference) if each.new is None]
    return answer | {
        "findings": findings,
        "doubts": doubts,
        "partial": found.version.partial,
        "version": found.fingerprint,
        "changes": found.counts._asdict() | {"removed_games": removed},
    }
