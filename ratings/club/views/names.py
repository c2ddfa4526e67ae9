"""The page with what a club's file holds, and its button."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext

from ratings.accounts.roles import signed_in
from ratings.base.models import Upload
from ratings.club.access import for_club_staff, url_for
from ratings.club.views.files import back_to_the_file
from ratings.formats.parsing.table_layout import ColumnsNeeded
from ratings.lists.models import Edition, RatingList
from ratings.reports.club.spreadsheet import Taken, read_spreadsheet, take_spreadsheet
from ratings.web.columns.how_read import how_read
from ratings.web.columns.page import columns_page
from ratings.web.forms import refusals_shown
from ratings.words import Refusal, say


@for_club_staff
def names(request: HttpRequest, rating_list: RatingList, pk: int) -> HttpResponse:
    upload = get_object_or_404(Upload, pk=pk, sent_by=signed_in(request))
    if upload.reports.exists():
        return _to_the_list(request, rating_list, None)
    back, to_columns = (
        back_to_the_file(rating_list),
        url_for("club_columns", rating_list, upload.pk),
    )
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
        "differing": [(each, request.POST.get(each.key, "")) for each in sheet.differing],
        "strangers": sorted(sheet.strangers, key=lambda each: each.name.casefold()),
        "is_first": not Edition.objects.of(rating_list).exists(),
    }
    return render(request, "club/names.html", context)


@for_club_staff
def columns(request: HttpRequest, rating_list: RatingList, pk: int) -> HttpResponse:
    upload = get_object_or_404(Upload, pk=pk, sent_by=signed_in(request))

    def onward(answered: Upload) -> HttpResponse:
        return redirect(url_for("club_names", rating_list, answered.pk))

    return columns_page(request, upload, "results", onward, back_to_the_file(rating_list))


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
        if taken.corrected:
            told = say("Results corrected: {count}.", count=taken.corrected)
            messages.success(request, told.text(gettext))
        if taken.unasked:
            told = say(
                "Games left out for having another result on record: {count}. "
                "Drop the file in again to say which is right.",
                count=taken.unasked,
            )
            messages.warning(request, told.text(gettext))
        for cause in taken.waits:
            messages.warning(request, cause.text(gettext))
    return redirect("list", rating_list.slug)
