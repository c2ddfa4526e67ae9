"""Dropping in a club's spreadsheet, and the page with the names that it holds."""

from io import BytesIO

from django.contrib import messages
from django.core.files.uploadedfile import UploadedFile
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.utils.translation import gettext

from ratings.accounts.roles import signed_in
from ratings.base.models import Upload
from ratings.club.access import for_club_staff, url_for
from ratings.club.forms import FilesForm
from ratings.formats.limits import check_size
from ratings.formats.parsing.table_layout import ColumnsNeeded
from ratings.lists.models import Edition, RatingList
from ratings.lists.settings.club_list import may_start_club
from ratings.members.importing.running import ImportChoices, import_members, read_member_file
from ratings.reports.club.drafts import club_limits
from ratings.reports.club.spreadsheet import Taken, read_spreadsheet, take_spreadsheet
from ratings.web.columns.how_read import how_read
from ratings.web.columns.page import columns_page
from ratings.web.forms import refusals_on, refusals_shown
from ratings.words import Refusal, say

MOST_WARNINGS = 10


@for_club_staff
def drop_file(request: HttpRequest, rating_list: RatingList) -> HttpResponse:
    form = FilesForm(request.POST or None, request.FILES or None)
    if form.is_valid():
        with refusals_on(form):
            if not request.FILES:
                raise Refusal(say("Choose a file first."))
            return take_files(request, form, rating_list)
    return render(request, "club/file.html", {"form": form, "rating_list": rating_list})


def take_files(request: HttpRequest, form: FilesForm, rating_list: RatingList) -> HttpResponse:
    """Import any members, store any results, and lead to the next page."""
    if members := form.cleaned_data["members"]:
        _import_members(request, members)
    if not (file := form.cleaned_data["file"]):
        return redirect(url_for("evening", rating_list))
    upload = Upload.store(file.name, _content(file), signed_in(request))
    return redirect(url_for("club_names", rating_list, upload.pk))


def _content(file: UploadedFile) -> bytes:
    check_size(club_limits(), size=file.size or 0)
    return file.read()


def _import_members(request: HttpRequest, file: UploadedFile) -> None:
    try:
        read = read_member_file(BytesIO(_content(file)), file.name or "", club_limits())
        plan = import_members(read, ImportChoices(), signed_in(request))
    except Refusal as refusal:
        raise Refusal(say("{file}: {cause}", file=file.name, cause=refusal.message)) from refusal
    messages.success(request, say("Members: {summary}", summary=plan.summary()).text(gettext))
    for finding in plan.findings[:MOST_WARNINGS]:
        messages.warning(request, finding.message.text(gettext))


@for_club_staff
def names(request: HttpRequest, rating_list: RatingList, pk: int) -> HttpResponse:
    upload = get_object_or_404(Upload, pk=pk, sent_by=signed_in(request))
    if upload.reports.exists():
        return _to_the_list(request, rating_list, None)
    back, to_columns = _back(rating_list), url_for("club_columns", rating_list, upload.pk)
    context: dict[str, object] = {"upload": upload, "rating_list": rating_list, "back": back}
    try:
        sheet = read_spreadsheet(upload, rating_list)
    except ColumnsNeeded:
        return redirect(to_columns)
    except Refusal as refusal:
        context |= {"cause": refusal.message, "how_read": how_read(upload.pk, to_columns)}
        return render(request, "club/unreadable.html", context)
    if request.method == "POST":
        with refusals_shown(request):
            taken = take_spreadsheet(upload, rating_list, request.POST.dict(), signed_in(request))
            return _to_the_list(request, rating_list, taken)
    context |= {
        "sheet": sheet,
        "how_read": how_read(upload.pk, to_columns),
        "questions": [(each, request.POST.get(each.key, "")) for each in sheet.questions],
        "strangers": sorted(sheet.strangers, key=lambda each: each.name.casefold()),
        "is_first": not Edition.objects.of(rating_list).exists(),
    }
    return render(request, "club/names.html", context)


@for_club_staff
def columns(request: HttpRequest, rating_list: RatingList, pk: int) -> HttpResponse:
    upload = get_object_or_404(Upload, pk=pk, sent_by=signed_in(request))

    def onward(answered: Upload) -> HttpResponse:
        return redirect(url_for("club_names", rating_list, answered.pk))

    return columns_page(request, upload, "results", onward, _back(rating_list))


def _back(rating_list: RatingList) -> str:
    return reverse("club_start") if may_start_club() else url_for("club_file", rating_list)


def _to_the_list(
    request: HttpRequest, rating_list: RatingList, taken: Taken | None
) -> HttpResponse:
    if taken is None:
        messages.info(request, gettext("The games of that file have been added."))
    else:
        told = say(
            "Games added: {games}. New members: {members}.",
            games=taken.games,
            members=taken.members,
        )
        messages.success(request, told.text(gettext))
        for cause in taken.waits:
            messages.warning(request, cause.text(gettext))
    return redirect("list", rating_list.slug)
