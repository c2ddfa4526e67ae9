"""A list's history: its stored dates, importing more, and removing one."""

from datetime import date
from typing import Any

from django import forms
from django.conf import settings
from django.contrib import admin
from django.core.files.uploadedfile import UploadedFile
from django.http import HttpRequest, HttpResponse, HttpResponseRedirect
from django.urls import reverse
from django.utils.html import format_html, format_html_join
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from ratings.base.models import Job, Upload
from ratings.desk.jobs.history import preview_history, remove_history, store_history
from ratings.desk.kit.desk_admin import ButtonPage, FormPage, Page, ReadOnlyAdmin
from ratings.desk.kit.pages import job_after, result_of, run_as_job, url_of, user_of
from ratings.formats.limits import MEGABYTE
from ratings.lists.models import PastList, RatingList
from ratings.web.forms import DayField
from ratings.words import say

MAY_IMPORT = "lists.add_pastlist"


class HistoryForm(forms.Form):
    rating_list = forms.ModelChoiceField(
        RatingList.objects.all(), label=_("Rating list"), empty_label=None
    )
    file = forms.FileField(
        label=_("File"),
        help_text=_(
            "A zip of old lists and results, or one such file. Each has its rating date in its "
            "name, as in list-2010-01-01.csv or PLAYER_201001.ZIP. Results have the date of the "
            "list that rated them."
        ),
    )
    day = DayField(
        label=_("Rating date"), required=False, help_text=_("Only if the names do not give it.")
    )
    columns = forms.CharField(
        label=_("Columns"),
        required=False,
        max_length=500,
        help_text=_(
            "Only if a table is not understood. Name its columns by number or heading: "
            "id=1,name=2,rating=Elo KBSB for a list, or date=1,white=2,black=3,result=4."
        ),
    )

    def clean_file(self) -> UploadedFile:
        file, most = self.cleaned_data["file"], settings.UPLOAD_LIMITS.file_bytes
        if most and file.size > most:
            cause = say(
                "This file is larger than the limit of {limit} MB. Send it in parts.",
                limit=most // MEGABYTE,
            )
            raise forms.ValidationError(cause.text(gettext))
        return file


@admin.register(PastList)
class PastListAdmin(ReadOnlyAdmin):
    list_display = ("date", "rating_list", "members", "games")
    fields = (*list_display, "result_files")
    list_filter = ["rating_list"]
    ordering = ["-date", "rating_list"]
    joined = ("rating_list",)

    def history_subject(self, record: PastList) -> Any:
        return record.rating_list

    @admin.display(description=_("members"))
    def members(self, past_list: PastList) -> str:
        if not past_list.digest:
            return gettext("only games")
        address = reverse("list_on", args=[past_list.rating_list.slug, past_list.date])
        return format_html('<a href="{}">{}</a>', address, past_list.totals["members"])

    @admin.display(description=_("games"))
    def games(self, past_list: PastList) -> int:
        return past_list.totals["games"]

    @admin.display(description=_("result files"))
    def result_files(self, past_list: PastList) -> str:
        names = past_list.files.order_by("name").values_list("name")
        return format_html_join("", "<div>{}</div>", names) or "–"

    @Page("import/", MAY_IMPORT, _("Import history"))
    def import_files(self, request: HttpRequest) -> FormPage:
        def act(data: dict[str, Any]) -> HttpResponse:
            upload = Upload.store(data["file"].name, data["file"].read(), user_of(request))
            return run_as_job(
                request,
                preview_history,
                say("Reading {file}", file=upload.name),
                upload=upload.pk,
                sha256=upload.sha256,
                slug=data["rating_list"].slug,
                day=str(data["day"] or ""),
                columns=data["columns"],
            )

        intro = _(
            "The lists and games of your earlier system are kept as they were published, and "
            "change no present rating. You will see a preview before anything is stored."
        )
        return FormPage(HistoryForm, act, button=_("Show the preview"), intro=intro)

    @Page("import/<int:job>/", MAY_IMPORT, readers="base.view_job")
    def import_preview(self, request: HttpRequest, job: int) -> FormPage:
        preview = result_of(preview_history, job)
        result = preview.result

        def act() -> HttpResponse:
            Job.objects.select_for_update().get(pk=preview.pk)  # Pressing twice starts it once.
            if earlier := job_after(preview, store_history):
                return HttpResponseRedirect(url_of(earlier))
            title = say("Importing {file}", file=result["file"])
            arguments = preview.arguments | {"fingerprint": result["fingerprint"]}
            return run_as_job(request, store_history, title, **arguments)

        return ButtonPage(
            act,
            title=_("Preview of the import"),
            button=_("Import"),
            template="admin/officer/history_preview.html",
            preview=result,
            lines=[line | {"day": date.fromisoformat(line["day"])} for line in result["lines"]],
            rating_list=RatingList.objects.filter(slug=preview.arguments["slug"]).first(),
            confirmed=job_after(preview, store_history),
        )

    @Page("<pk>/remove/", "lists.delete_pastlist", _("Remove this date"))
    def remove(self, request: HttpRequest, past_list: PastList) -> FormPage:
        def act() -> HttpResponse:
            title = say("Removing {day} from the history", day=past_list.date)
            slug = past_list.rating_list.slug
            return run_as_job(request, remove_history, title, slug=slug, day=str(past_list.date))

        intro = _(
            "Its list and its games go, with any changes and disputes about those games, and so do "
            "former members who are on no other list. Games that came from a report stay. "
            "No present rating changes, and you can import the files again."
        )
        return ButtonPage(act, intro=intro, danger=True)
