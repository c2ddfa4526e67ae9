"""Dropping in a club's results and its list of members."""

from io import BytesIO

from django.contrib import messages
from django.core.files.uploadedfile import UploadedFile
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.utils.translation import gettext

from ratings.accounts.roles import signed_in
from ratings.base.layouts import read_with_layout, stored_layout
from ratings.base.models import Upload
from ratings.club.access import for_club_staff, url_for
from ratings.club.forms import FilesForm
from ratings.formats.limits import check_size
from ratings.formats.parsing.encodings import spelling_question
from ratings.formats.parsing.table_layout import ColumnsNeeded
from ratings.lists.models import RatingList
from ratings.lists.settings.club_list import may_start_club
from ratings.members.importing.running import ImportChoices, import_members, read_member_file
from ratings.reports.club.drafts import club_limits
from ratings.web.columns.page import columns_page
from ratings.web.forms import refusals_on
from ratings.web.parameters import text_in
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
    members, results = (_stored(request, form.cleaned_data[name]) for name in ("members", "file"))
    if members:
        try:
            _import_members(request, members)
        except ColumnsNeeded:
            query = {"results": results.pk} if results else {}
            return redirect(url_for("club_member_columns", rating_list, members.pk, **query))
        except Refusal as refusal:
            cause = say("{file}: {cause}", file=members.name, cause=refusal.message)
            raise Refusal(cause) from refusal
    return _to_the_results(rating_list, results)


def _stored(request: HttpRequest, file: UploadedFile | None) -> Upload | None:
    if file is None:
        return None
    check_size(club_limits(), size=file.size or 0)
    return Upload.store(file.name or "", file.read(), signed_in(request))


def _to_the_results(rating_list: RatingList, results: Upload | None) -> HttpResponse:
    if results is None:
        return redirect(url_for("evening", rating_list))
    return redirect(url_for("club_names", rating_list, results.pk))


def _import_members(request: HttpRequest, upload: Upload) -> None:
    limits = club_limits()
    read = read_with_layout(
        upload,
        "members",
        lambda data, layout: read_member_file(BytesIO(data), upload.name, limits, layout),
        limits,
    )
    plan = import_members(read, ImportChoices(), signed_in(request))
    messages.success(request, say("Members: {summary}", summary=plan.summary()).text(gettext))
    if not stored_layout(upload.pk).encoding and (question := spelling_question(upload.read())):
        messages.warning(request, question.text(gettext))
    for finding in plan.findings[:MOST_WARNINGS]:
        messages.warning(request, finding.message.text(gettext))


@for_club_staff
def member_columns(request: HttpRequest, rating_list: RatingList, pk: int) -> HttpResponse:
    """Ask about a list of members, and go on to the results that came with it."""
    own = Upload.objects.filter(sent_by=signed_in(request))
    upload, then = get_object_or_404(own, pk=pk), text_in(request, "results")
    results = own.filter(pk=then).first() if then.isdecimal() and len(then) < 10 else None

    def onward(answered: Upload) -> HttpResponse:
        _import_members(request, answered)
        return _to_the_results(rating_list, results)

    button = gettext("Import members")
    return columns_page(
        request, upload, "members", onward, back_to_the_file(rating_list), final_button=button
    )


def back_to_the_file(rating_list: RatingList) -> str:
    return reverse("club_start") if may_start_club() else url_for("club_file", rating_list)
