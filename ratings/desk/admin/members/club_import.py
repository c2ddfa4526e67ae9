"""Importing clubs: choose a table, read its preview, and confirm."""

from typing import Any

from django import forms
from django.conf import settings
from django.contrib import messages
from django.core import signing
from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.utils.translation import gettext_lazy as _

from ratings.base.layouts import read_with_layout, stored_layout
from ratings.base.models import Upload, UploadLayout
from ratings.desk.kit.desk_admin import DeskAdmin, FormPage, Page
from ratings.desk.kit.pages import tell_and_go, user_of
from ratings.formats.clubs_table import ClubRow, read_clubs
from ratings.formats.findings import Finding, Grade
from ratings.formats.limits import check_size
from ratings.formats.parsing.encodings import spelling_question
from ratings.formats.parsing.table_layout import ColumnsNeeded, TableLayout
from ratings.members.importing.club_table import FIELDS, ClubPlan, import_clubs, plan_clubs
from ratings.web.columns.page import columns_page
from ratings.words import Refusal, say

SALT = "club import"
GONE = say("This file is no longer there. Upload it again.")
TITLE = _("Import clubs")


class ClubFileForm(forms.Form):
    file = forms.FileField(
        label=_("File"),
        help_text=_(
            "A table with the columns number, name, town and region: CSV or a spreadsheet."
        ),
    )


class ClubImportPages(DeskAdmin):
    @Page("import/", "players.change_club", TITLE)
    def import_file(self, request: HttpRequest) -> FormPage | HttpResponse:
        if not self.has_add_permission(request):
            raise PermissionDenied
        if "previewed" in request.POST:
            return self._confirm(request)
        return FormPage(
            ClubFileForm,
            lambda data: self._take(request, data["file"]),
            button=_("Show the preview"),
            intro=_("You will see what would change before any club is stored."),
        )

    @Page("import/<int:upload>/columns/", "players.change_club")
    def import_columns(self, request: HttpRequest, upload: int) -> HttpResponse:
        back = reverse("admin:players_club_import_file")
        asked = UploadLayout.objects.filter(upload=upload, purpose="clubs").first()
        if asked is None:
            return tell_and_go(request, GONE, back, messages.ERROR)
        return columns_page(
            request, asked.upload, "clubs", lambda answered: self._preview(request, answered), back
        )

    def _take(self, request: HttpRequest, file: Any) -> HttpResponse:
        check_size(settings.UPLOAD_LIMITS, size=file.size)
        upload = Upload.store(file.name, file.read(), user_of(request))
        try:
            return self._preview(request, upload)
        except ColumnsNeeded:
            return redirect("admin:players_club_import_columns", upload.pk)

    def _preview(self, request: HttpRequest, file: Upload) -> HttpResponse:
        """Show the plan. Its form carries the rows, so a file is kept only for its columns."""
        rows, findings = read_with_layout(file, "clubs", _read, settings.UPLOAD_LIMITS)
        if not (named := bool(stored_layout(file.pk))):
            file.delete()
        plan = plan_clubs(rows)
        previewed = signing.dumps([file.name, plan.fingerprint(), rows], salt=SALT, compress=True)
        return self.show(
            request,
            "admin/desk/club_import.html",
            TITLE,
            None,
            plan=plan,
            changed=_changed_cells(plan),
            findings=findings,
            previewed=previewed,
            named_upload=named and file.pk,
        )

    def _confirm(self, request: HttpRequest) -> HttpResponse:
        try:
            file, seen, rows = signing.loads(request.POST["previewed"], salt=SALT)
            plan = import_clubs([ClubRow(*row) for row in rows], file, user_of(request), seen)
        except signing.BadSignature:
            problem = GONE
        except Refusal as refusal:
            problem = refusal.message
        else:
            return tell_and_go(request, plan.summary(), self.list_url())
        return tell_and_go(request, problem, request.path, messages.ERROR)


def _read(data: bytes, layout: TableLayout) -> tuple[list[ClubRow], list[Finding]]:
    rows, findings = read_clubs(data, settings.UPLOAD_LIMITS, layout)
    if not layout.encoding and (question := spelling_question(data)):
        findings.insert(0, Finding(Grade.WARNING, question))
    return rows, findings


def _changed_cells(plan: ClubPlan) -> list[list[tuple[str, str]]]:
    """Return the old and new value of each field. The new one is empty if it stays."""
    return [
        [values.get(name, (getattr(club, name), "")) for name in FIELDS]
        for club, values in plan.changed
    ]
