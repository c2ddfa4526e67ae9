"""The preview of an import: read it, tick the flagged changes, and confirm."""

from datetime import date
from functools import partial
from typing import Any

from django import forms
from django.contrib import messages
from django.core.exceptions import PermissionDenied
from django.http import Http404, HttpRequest, HttpResponse, HttpResponseRedirect
from django.urls import reverse
from django.utils.translation import gettext_lazy as _

from ratings.base.models import Job
from ratings.desk.admin.officer_admin import MAY_PUBLISH
from ratings.desk.jobs.imports import preview_import, store_import
from ratings.desk.kit.columns import ask_for_columns
from ratings.desk.kit.desk_admin import DeskAdmin, FormPage, Page
from ratings.desk.kit.pages import job_after, result_of, run_as_job, tell, url_of
from ratings.desk.kit.values import shown_values
from ratings.lists.models import RatingList
from ratings.members.importing.updates import Kind
from ratings.web.columns.how_read import how_read
from ratings.words import say

PERMISSION = "players.import_players"
HEADINGS = {
    Kind.ADDED: _("To be added"),
    Kind.CHANGED: _("To be changed"),
    Kind.RENEWED: _("To be renewed"),
    Kind.TRANSFERRED: _("To be transferred"),
    Kind.LAPSED: _("To lapse"),
    Kind.RETURNED: _("To return"),
}


class TicksForm(forms.Form):
    ticked = forms.MultipleChoiceField(required=False)
    all_flagged = forms.BooleanField(required=False)

    def __init__(self, *args: Any, flagged: list[dict[str, Any]], **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields["ticked"].choices = [(line["id"], line["id"]) for line in flagged]  # type: ignore[attr-defined]


class ImportPreviewPages(DeskAdmin):
    @Page("import/<int:job>/", PERMISSION, readers="base.view_job")
    def import_preview(self, request: HttpRequest, job: int) -> FormPage:
        preview = result_of(preview_import, job)
        result, opens = preview.result, preview.arguments["opens"]
        if "file" not in result:
            raise Http404
        may_import = request.user.has_perms([PERMISSION, *([MAY_PUBLISH] if opens else [])])
        if request.method == "POST" and not may_import:
            raise PermissionDenied
        button = _("Import and publish the list") if opens else _("Import")
        day = result.get("day") or preview.arguments["day"]
        confirmed = job_after(preview, store_import)
        may_reread = may_import and not confirmed and not result.get("from_fide")
        address = reverse("admin:players_player_import_columns", args=[job])
        return FormPage(
            partial(TicksForm, flagged=result.get("flagged", [])),
            lambda ticks: _confirm(request, preview, ticks),
            title=_("Preview of the import"),
            button=_("Read the file again") if _lacks_ticks(result) else button,
            template="admin/desk/import_preview.html",
            preview=result,
            confirmed=confirmed,
            how_read=may_reread and how_read(preview.arguments["upload"], address),
            may_import=may_import,
            opens=RatingList.objects.filter(slug=opens).first(),
            day=day and date.fromisoformat(day),
            flagged=_with_details(result.get("flagged", [])),
            sections=_sections(result),
        )

    @Page("import/<int:job>/columns/", PERMISSION)
    def import_columns(self, request: HttpRequest, job: int) -> HttpResponse:
        preview = result_of(preview_import, job)
        if preview.arguments["opens"] and not request.user.has_perm(MAY_PUBLISH):
            raise PermissionDenied
        was_read = "file" in preview.result
        if was_read and job_after(preview, store_import):
            tell(request, say("This preview has been confirmed."), messages.WARNING)
            return HttpResponseRedirect(preview.result["url"])
        back = preview.result["url"] if was_read else reverse("admin:players_player_import_file")
        return ask_for_columns(request, preview_import, preview.arguments, "members", back)


def _confirm(request: HttpRequest, preview: Job, ticks: dict[str, Any]) -> HttpResponse:
    result, arguments = preview.result or {}, preview.arguments
    ticked = None if ticks["all_flagged"] else ticks["ticked"]
    Job.objects.select_for_update().get(pk=preview.pk)  # Pressing twice starts it once.
    if earlier := job_after(preview, store_import):
        if earlier.arguments.get("ticked", ticked) != ticked:
            unused = say("This had been confirmed with other ticks, so yours were not used.")
            tell(request, unused, messages.WARNING)
        return HttpResponseRedirect(url_of(earlier))
    if _lacks_ticks(result):
        title = say("Reading {file}", file=result["file"])
        return run_as_job(request, preview_import, title, **arguments)
    title = say("Importing {file}", file=result["file"])
    return run_as_job(
        request, store_import, title, fingerprint=result["fingerprint"], ticked=ticked, **arguments
    )


def _lacks_ticks(result: dict[str, Any]) -> bool:
    """Tell whether this is a preview by release 1.0.0, whose warnings may hide flagged changes."""
    return "flagged" not in result and bool(result["findings"])


def _sections(result: dict[str, Any]) -> list[dict[str, Any]]:
    return [
        {
            "heading": heading,
            "count": result["counts"][kind],
            "lines": _with_details(result["lines"][kind]),
        }
        for kind, heading in HEADINGS.items()
        if kind in result["counts"]
    ]


def _with_details(lines: list[dict[str, Any]]) -> list[dict[str, Any]]:
    return [line | {"details": shown_values("players.player", line["values"])} for line in lines]
