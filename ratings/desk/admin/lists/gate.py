"""A list's next edition: its deadline, its late games, the draft, and approving it."""

from datetime import date
from functools import partial
from typing import Any

from django import forms
from django.db.models import Count
from django.http import HttpRequest, HttpResponse, HttpResponseRedirect
from django.utils import timezone
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from ratings.desk import list_jobs
from ratings.desk.admin.lists.choices import coming_dates, written
from ratings.desk.admin.officer_admin import MAY_PUBLISH, start
from ratings.desk.edition_summary import Summary
from ratings.desk.front_page import coming
from ratings.desk.kit import DayField, DeskAdmin, page, url_of, user_of
from ratings.desk.list_settings import move_deadline
from ratings.desk.unchecked import corrections_standing
from ratings.lists.dates import deadline_of, last_published_date
from ratings.lists.gate import serious_findings
from ratings.lists.marks import marks_on_draft
from ratings.lists.models import RatingList
from ratings.lists.periods import late_games
from ratings.tournaments.models import Report
from ratings.words import Message, say

MOST_TOURNAMENTS = 300


class ApproveForm(forms.Form):
    day = forms.DateField(widget=forms.HiddenInput)
    digest = forms.CharField(widget=forms.HiddenInput, max_length=64)


class ChoicesForm(forms.Form):
    """Its first field's choices come from the page."""

    def __init__(self, *args: Any, choices: list[tuple[Any, str]], **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        next(iter(self.fields.values())).choices = choices  # type: ignore[attr-defined]


class DeadlineForm(ChoicesForm):
    day = forms.TypedChoiceField(label=_("Rating date"), coerce=date.fromisoformat)
    last_day = DayField(label=_("Reports are due by the end of"))


class LateForm(ChoicesForm):
    tournaments = forms.TypedMultipleChoiceField(
        label=_("Tournaments with late games"), coerce=int, widget=forms.CheckboxSelectMultiple
    )


class GatePages(DeskAdmin):
    @page("<pk>/draft/", "lists.view_edition", _("Next list"))
    def draft(self, request: HttpRequest, rating_list: RatingList) -> HttpResponse:
        due, today = coming(rating_list), timezone.localdate()
        waiting = Report.objects.filter(
            state=Report.State.WAITING,
            category=rating_list.category_id,
            start__lt=due.day,
            received_at__lte=due.deadline,
        )
        context: dict[str, Any] = {
            "due": due,
            "waiting": waiting.order_by("received_at"),
            "early": due.day > today,
            "too_early": due.day > rating_list.calendar.after(today),
            "corrections": corrections_standing(),
        }
        if draft := due.draft:
            context |= {
                "summary": Summary.of(draft),
                "findings": serious_findings(draft),
                "outdated": marks_on_draft(rating_list).exists(),
                "form": ApproveForm(initial={"day": str(due.day), "digest": draft.digest}),
            }
        title = gettext("Draft of {day}").format(day=written(due.day))
        return self.show(request, "admin/officer/draft.html", title, rating_list, **context)

    @page("<pk>/compute/", MAY_PUBLISH)
    def compute(self, request: HttpRequest, rating_list: RatingList) -> HttpResponse:
        if request.method != "POST":
            return HttpResponseRedirect(url_of(rating_list, "draft"))
        title = say("Computing a draft of {list}", list=rating_list.name)
        return start(request, list_jobs.draft, title, slug=rating_list.slug)

    @page("<pk>/approve/", MAY_PUBLISH)
    def approve(self, request: HttpRequest, rating_list: RatingList) -> HttpResponse:
        form = ApproveForm(request.POST)
        if not form.is_valid():
            return HttpResponseRedirect(url_of(rating_list, "draft"))
        seen = {name: str(value) for name, value in form.cleaned_data.items()}
        title = say("Publishing {list} of {day}", list=rating_list.name, day=seen["day"])
        return start(request, list_jobs.approve, title, slug=rating_list.slug, **seen)

    @page("<pk>/deadline/", "lists.change_ratingdate", _("Move a deadline"))
    def deadline(self, request: HttpRequest, rating_list: RatingList) -> HttpResponse:
        def act(data: dict[str, Any]) -> Message:
            move_deadline(rating_list, data["day"], data["last_day"], user_of(request))
            return say("Reports for {day} are due by the end of {last_day}.", **data)

        days = coming_dates(rating_list)
        return self.form_page(
            request,
            partial(DeadlineForm, choices=[(str(day), written(day)) for day in days]),
            act,
            title=_("Move a deadline"),
            button=_("Move the deadline"),
            record=rating_list,
            initial={"last_day": timezone.localdate(deadline_of(rating_list, days[0]))},
            intro=_("The list is not published by itself before its deadline has passed."),
        )

    @page("<pk>/late/", MAY_PUBLISH, _("Late games"), last_published_date)
    def late(self, request: HttpRequest, rating_list: RatingList) -> HttpResponse:
        def act(data: dict[str, Any]) -> HttpResponse:
            title = say("Putting late games in their own period")
            return start(request, list_jobs.rate_late_games, title, slug=rating_list.slug, **data)

        label = gettext("{name}, {day}. Games: {count}")
        late = late_games(rating_list).values_list(
            "tournament", "tournament__name", "tournament__end"
        )
        counted = late.annotate(count=Count("id")).order_by("-tournament__end")[:MOST_TOURNAMENTS]
        choices = [
            (key, label.format(name=name, day=written(end), count=count))
            for key, name, end, count in counted
        ]
        return self.form_page(
            request,
            partial(LateForm, choices=choices),
            act,
            title=_("Late games"),
            button=_("Rate them in their own period"),
            record=rating_list,
            template="admin/officer/late.html",
            any_late=bool(choices),
        )
