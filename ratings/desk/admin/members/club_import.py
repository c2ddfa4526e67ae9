"""Importing clubs: choose a table, read its preview, and confirm."""

from typing import Any

from django import forms
from django.conf import settings
from django.contrib import messages
from django.core import signing
from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, HttpResponse
from django.utils.translation import gettext_lazy as _

from ratings.desk.kit.desk_admin import DeskAdmin, FormPage, Page
from ratings.desk.kit.pages import tell_and_go, user_of
from ratings.formats.clubs_table import ClubRow, read_clubs
from ratings.formats.findings import Finding, Grade
from ratings.formats.limits import check_size
from ratings.formats.parsing.encodings import spelling_question
from ratings.members.importing.club_table import FIELDS, ClubPlan, import_clubs, plan_clubs
from ratings.words import Refusal, say

SALT = "club import"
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
            lambda data: self._preview(request, data["file"]),
            button=_("Show the preview"),
            intro=_("You will see what would change before any club is stored."),
        )

    def _preview(self, request: HttpRequest, file: Any) -> HttpResponse:
        """Show the plan. Its form carries the rows, which are few, so no file is kept."""
        check_size(settings.UPLOAD_LIMITS, size=file.size)
        data = file.read()
        rows, findings = read_clubs(data, settings.UPLOAD_LIMITS)
        if question := spelling_question(data):
            findings.insert(0, Finding(Grade.WARNING, question))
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
        )

    def _confirm(self, request: HttpRequest) -> HttpResponse:
        try:
            file, seen, rows = signing.loads(request.POST["previewed"], salt=SALT)
            plan = import_clubs([ClubRow(*row) for row in rows], file, user_of(request), seen)
        except signing.BadSignature:
            problem = say("This file is no longer there. Upload it again.")
        except Refusal as refusal:
            problem = refusal.message
        else:
            return tell_and_go(request, plan.summary(), self.list_url())
        return tell_and_go(request, problem, request.path, messages.ERROR)


def _changed_cells(plan: ClubPlan) -> list[list[tuple[str, str]]]:
    """Return the old and new value of each field. The new one is empty if it stays."""
    return [
        [values.get(name, (getattr(club, name), "")) for name in FIELDS]
        for club, values in plan.changed
    ]
