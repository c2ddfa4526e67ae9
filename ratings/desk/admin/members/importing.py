"""The import page: choose a file, and start its preview."""

from typing import Any

from django import forms
from django.conf import settings
from django.core.files.uploadedfile import UploadedFile
from django.http import HttpRequest, HttpResponse
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from ratings.base.models import Upload
from ratings.desk.admin.members.import_preview import PERMISSION, ImportPreviewPages
from ratings.desk.admin.officer_admin import MAY_PUBLISH
from ratings.desk.jobs.imports import preview_import
from ratings.desk.kit.desk_admin import FormPage, Page
from ratings.desk.kit.forms import LONGEST_REASON
from ratings.desk.kit.pages import run_as_job, user_of
from ratings.formats.limits import MEGABYTE
from ratings.formats.members.fide import is_fide_list
from ratings.lists.models import RatingList
from ratings.web.forms import DayField
from ratings.words import say


class ImportForm(forms.Form):
    file = forms.FileField(
        label=_("File"),
        help_text=_(
            "A table with a column of names, and ids if you have them (CSV or a spreadsheet), "
            "the Belgian member list (SQLite or DBF), or FIDE's list (TXT or XML). "
            "It may be zipped."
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


class ImportPages(ImportPreviewPages):
    @Page("import/", PERMISSION, _("Import members"))
    def import_file(self, request: HttpRequest) -> FormPage:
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

        return FormPage(
            OpeningImportForm if request.user.has_perm(MAY_PUBLISH) else ImportForm,
            act,
            button=_("Show the preview"),
            intro=_("You will see what would change before any member is stored."),
        )
