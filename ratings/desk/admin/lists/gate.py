"""A list's next edition: its deadline, the draft, and approving it."""

from datetime import date
from functools import partial
from typing import Any

from django import forms
from django.http import HttpRequest, HttpResponse, HttpResponseRedirect
from django.utils import timezone
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from ratings.desk.admin.lists.choices import ChoicesForm, coming_dates
from ratings.desk.admin.officer_admin import MAY_PUBLISH
from ratings.desk.edition_summary import EditionSummary
from ratings.desk.front_page import coming
from ratings.desk.jobs.lists import approve_list, make_draft
from ratings.desk.kit.desk_admin import DeskAdmin, FormPage, Page
from ratings.desk.kit.pages import run_as_job, url_of, user_of
from ratings.desk.pending_corrections import correction_status
from ratings.lists.deadlines import deadline_of
from ratings.lists.marks import marks_on_draft
from ratings.lists.models import RatingList
from ratings.lists.periods import games_before_opening
from ratings.lists.publish.gate import games_not_counted
from ratings.lists.publish.left_out import left_out_of
from ratings.lists.settings.editing import move_deadline
from ratings.tournaments.models import Report
from ratings.web.forms import DayField
from ratings.web.templatetags import figures
from ratings.words import Message, say


class ApproveForm(forms.Form):
    day = forms.DateField(widget=forms.HiddenInput)
    digest = forms.CharField(widget=forms.HiddenInput, max_length=64)


class DeadlineForm(ChoicesForm):
    day = forms.TypedChoiceField(label=_("Rating date"), coerce=date.fromisoformat)
    last_day = DayField(label=_("Reports are due by the end of"))


class GatePages(DeskAdmin):
    @Page("<pk>/draft/", "lists.view_edition", _("Next list"))
    def draft(self, request: HttpRequest, rating_list: RatingList) -> HttpResponse:
        due, today = coming(rating_list), timezone.localdate()
        waiting = [each.report for each in due.reports]
        if rating_list.is_continuous:
            of_category = Report.objects.filter(category=rating_list.category_id)
            waiting = list(of_category.filter(state=Report.State.WAITING).order_by("received_at"))
        context: dict[str, Any] = {
            "due": due,
            "waiting": waiting,
            "before_opening": due.first_day and games_before_opening(rating_list).count_played(),
            "early": due.day > today,
            "too_early": due.day
            > (today if rating_list.is_continuous else rating_list.calendar.after(today)),
            "corrections": correction_status(),
        }
        if draft := due.draft:
            context |= {
                "summary": EditionSummary(draft),
                "not_counted": games_not_counted(draft),
                "left_out": left_out_of(draft),
                "outdated": marks_on_draft(rating_list).exists(),
                "form": ApproveForm(initial={"day": str(due.day), "digest": draft.digest}),
            }
        title = gettext("Draft of {day}").format(day=figures.day(due.day))
        return self.show(request, "admin/officer/draft.html", title, rating_list, **context)

    @Page("<pk>/compute/", MAY_PUBLISH)
    def compute(self, request: HttpRequest, rating_list: RatingList) -> HttpResponse:
        if request.method != "POST":
            return HttpResponseRedirect(url_of(rating_list, "draft"))
        title = say("Computing a draft of {list}", list=rating_list)
        return run_as_job(request, make_draft, title, slug=rating_list.slug)

    @Page("<pk>/approve/", MAY_PUBLISH)
    def approve(self, request: HttpRequest, rating_list: RatingList) -> HttpResponse:
        form = ApproveForm(request.POST)
        if not form.is_valid():
            return HttpResponseRedirect(url_of(rating_list, "draft"))
        seen = {name: str(value) for name, value in form.cleaned_data.items()}
        title = say("Publishing {list} of {day}", list=rating_list, day=seen["day"])
        return run_as_job(request, approve_list, title, slug=rating_list.slug, **seen)

    @Page(
        "<pk>/deadline/",
        "lists.change_ratingdate",
        _("Move a deadline"),
        lambda rating_list: not rating_list.is_continuous,
    )
    def deadline(self, request: HttpRequest, rating_list: RatingList) -> FormPage:
        def act(data: dict[str, Any]) -> Message:
            move_deadline(rating_list, data["day"], data["last_day"], user_of(request))
            return say("Reports for {day} are due by the end of {last_day}.", **data)

        days = coming_dates(rating_list)
        asked = next((day for day in days if str(day) == request.GET.get("day")), days[0])
        last_day = timezone.localdate(deadline_of(rating_list, asked))
        return FormPage(
            partial(DeadlineForm, choices=[(str(day), figures.day(day)) for day in days]),
            act,
            button=_("Move the deadline"),
            initial={"day": str(asked), "last_day": last_day},
            intro=_("The list is not published by itself before its deadline has passed."),
        )
