"""The rated games of each organiser and period, on which a federation charges its fees."""

from datetime import date
from typing import Any

from django import forms
from django.http import HttpRequest, HttpResponse
from django.utils.translation import gettext_lazy as _

from ratings.desk.jobs.fees import FEE_COLUMNS, count_for_fees
from ratings.desk.kit.desk_admin import DeskAdmin, FormPage, Page
from ratings.desk.kit.pages import result_of, run_as_job
from ratings.formats.exports.csv import write_csv
from ratings.lists.models import RatingDate, RatingList
from ratings.web.forms import DayField
from ratings.words import Refusal, say

VIEW = "tournaments.view_tournament"
PERIODS = RatingDate.objects.filter(current__is_opening=False)


class FeesForm(forms.Form):
    lists = forms.ModelMultipleChoiceField(
        RatingList.objects.all(),
        label=_("Lists"),
        widget=forms.CheckboxSelectMultiple,
        help_text=_("A game that two lists rate is counted for each."),
    )
    first = DayField(label=_("From the rating date"))
    last = DayField(label=_("Up to and including"))


class FeePages(DeskAdmin):
    @Page("fees/", VIEW, _("Games for fees"))
    def fees(self, request: HttpRequest) -> FormPage:
        def act(data: dict[str, Any]) -> HttpResponse:
            span = (data["first"], data["last"])
            chosen = PERIODS.filter(rating_list__in=data["lists"], date__range=span)
            if not (dates := list(chosen.values_list("pk", flat=True))):
                raise Refusal(say("No period was published between those days."))
            return run_as_job(request, count_for_fees, say("Counting rated games"), dates=dates)

        latest = PERIODS.values_list("date", flat=True).last()
        return FormPage(
            FeesForm,
            act,
            button=_("Count the games"),
            initial={"lists": RatingList.objects.all(), "first": latest, "last": latest},
            intro=_(
                "Counts each organiser's rated games, without forfeits and void games, "
                "and names who played without being a member."
            ),
        )

    @Page("fees/<int:job>/", VIEW)
    def fees_counted(self, request: HttpRequest, job: int) -> HttpResponse:
        result = result_of(count_for_fees, job).result
        # A count that release 1.0.0 made has no columns for non-members.
        rows = [[*row, "", ""][: len(FEE_COLUMNS)] for row in result["rows"]]
        if "csv" not in request.GET:
            shown = [dict(zip(FEE_COLUMNS, row, strict=True)) for row in rows]
            for row in shown:
                row["rating_date"] = date.fromisoformat(row["rating_date"])
            return self.show(
                request,
                "admin/officer/fees.html",
                _("Games for fees"),
                rows=shown,
                total=sum(row["games"] for row in shown),
                non_members=result.get("non_members", []),
            )
        return HttpResponse(
            "".join(write_csv(FEE_COLUMNS, rows)).encode("utf-8-sig"),
            content_type="text/csv; charset=utf-8",
            headers={"Content-Disposition": 'attachment; filename="rated-games.csv"'},
        )
