"""The import page: choose a file, read the preview, confirm."""

from typing import Any

from django import forms
from django.conf import settings
from django.core.exceptions import PermissionDenied
from django.core.files.uploadedfile import UploadedFile
from django.http import HttpRequest, HttpResponse, HttpResponseRedirect
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from ratings.base.models import Job, Upload
from ratings.desk.import_jobs import preview_import, store_import
from ratings.desk.kit import DayField, DeskAdmin, page, run_as_job, url_of, user_of
from ratings.desk.kit.forms import LONGEST_REASON
from ratings.desk.kit.pages import jobs_of, result_of
from ratings.desk.kit.values import shown_values
from ratings.formats.fide_list import is_fide_list
from ratings.formats.limits import MEGABYTE
from ratings.lists.models import RatingList
from ratings.players.importing.plan import Kind
from ratings.words import say

PERMISSION = "players.import_players"
TO_OPEN_A_LIST = "lists.add_edition"
HEADINGS = {
    Kind.ADDED: _("To be added"),
    Kind.CHANGED: _("To be changed"),
    Kind.TRANSFERRED: _("To be transferred"),
    Kind.LAPSED: _("To lapse"),
    Kind.RETURNED: _("To return"),
}


class ImportForm(forms.Form):
    file = forms.FileField(
        label=_("File"),
        help_text=_(
            "A table with the columns id and name (CSV or a spreadsheet), the Belgian member list "
            "(SQLite or DBF), or FIDE's list (TXT or XML). It may be zipped."
        ),
    )
    lapse_absent = forms.BooleanField(
        label=_("The file lists all members: whoever is not in it lapses"), required=False
    )
    day = DayField(
        label=_("Date"),
        required=False,
        help_text=_(
            "New members, transfers and lapses count from this day, unless the file dates them. "
            "Empty: from the day after the last published list."
        ),
    )

    def clean_file(self) -> UploadedFile:
        file, limits = self.cleaned_data["file"], settings.UPLOAD_LIMITS
        most = limits.unpacked_bytes if is_fide_list(file) else limits.file_bytes
        if most and file.size > most:
            cause = say(
                "This file is larger than the limit of {limit} MB. "
                "Zip it, or use the command import_players.",
                limit=most // MEGABYTE,
            )
            raise forms.ValidationError(cause.text(gettext))
        return file


class OpeningImportForm(ImportForm):
    opens = forms.ModelChoiceField(
        RatingList.objects.all(),
        label=_("Open a list on that date"),
        required=False,
        empty_label=_("No: leave the file's ratings aside"),
        help_text=_("The file's ratings are published as that list's first edition."),
    )
    reason = forms.CharField(
        label=_("Reason"),
        required=False,
        max_length=LONGEST_REASON,
        help_text=_("Only to correct an opening list that is already published."),
    )

    def clean(self) -> dict[str, Any]:
        values = self.cleaned_data
        if values.get("opens") and not values.get("day") and "day" not in self.errors:
            self.add_error("day", gettext("Give the date on which these ratings were official."))
        return values


class ImportPages(DeskAdmin):
    @page("import/", PERMISSION, _("Import members"))
    def import_file(self, request: HttpRequest) -> HttpResponse:
        def act(data: dict[str, Any]) -> HttpResponse:
            upload = Upload.store(data["file"].name, data["file"].read(), user_of(request))
            return run_as_job(
                request,
                preview_import,
                say("Reading {file}", file=upload.name),
                upload=upload.pk,
                day=str(data["day"] or ""),
                opens=data["opens"].slug if data.get("opens") else "",
                lapse_absent=data["lapse_absent"],
                reason=data.get("reason", ""),
            )

        return self.form_page(
            request,
            OpeningImportForm if request.user.has_perm(TO_OPEN_A_LIST) else ImportForm,
            act,
            title=_("Import members"),
            button=_("Show the preview"),
            intro=_("You will see what would change before any member is stored."),
        )

    @page("import/<int:job>/", PERMISSION)
    def import_preview(self, request: HttpRequest, job: int) -> HttpResponse:
        preview = result_of(preview_import, job)
        result, arguments = preview.result, preview.arguments
        if arguments["opens"] and not request.user.has_perm(TO_OPEN_A_LIST):
            raise PermissionDenied

        def act(data: dict[str, Any]) -> HttpResponse:
            Job.objects.select_for_update().get(pk=job)  # Pressing twice starts it once.
            started = jobs_of(store_import).filter(arguments__upload=arguments["upload"])
            if earlier := started.exclude(state=Job.State.FAILED).first():
                return HttpResponseRedirect(url_of(earlier))
            title = say("Importing {file}", file=result["file"])
            return run_as_job(
                request, store_import, title, fingerprint=result["fingerprint"], **arguments
            )

        return self.form_page(
            request,
            forms.Form,
            act,
            title=_("Preview of the import"),
            button=_("Import and publish the list") if arguments["opens"] else _("Import"),
            template="admin/desk/import_preview.html",
            preview=result,
            opens=RatingList.objects.filter(slug=arguments["opens"]).first(),
            day=arguments["day"],
            sections=_sections(result),
        )


def _sections(result: dict[str, Any]) -> list[dict[str, Any]]:
    return [
        {
            "heading": heading,
            "count": result["counts"][kind],
            "lines": [
                line | {"details": shown_values("players.player", line["values"])}
                for line in result["lines"][kind]
            ],
        }
        for kind, heading in HEADINGS.items()
    ]
