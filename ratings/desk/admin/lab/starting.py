"""The pages that start a study. What can be refused at once is refused on the form."""

from datetime import date
from functools import partial
from typing import Any

from django.http import Http404, HttpRequest, HttpResponse, HttpResponseRedirect
from django.shortcuts import get_object_or_404
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from ratings.base.models import Upload
from ratings.desk.admin.lab import forms
from ratings.desk.jobs.lab import run_fit, run_health_check, run_moving_in, run_replay, run_search
from ratings.desk.kit.desk_admin import DeskAdmin, FormPage, Page
from ratings.desk.kit.pages import run_as_job, user_of
from ratings.engine.options import options_of
from ratings.engine.registry import make_rules, rule_set_names
from ratings.engine.rule_set import RuleSet
from ratings.lab.first_ratings import refuse_if_ever_rated
from ratings.lab.models import Study
from ratings.lab.past import Past, require_a_rating_date
from ratings.lists.models import RatingList
from ratings.words import Refusal, say

TO_START = "lab.add_study"
PURPOSES = {
    Study.Kind.REPLAY: _(
        "Try other rules or options on your own history. See who gains and who loses, and which "
        "predicts results better."
    ),
    Study.Kind.SEARCH: _(
        "Let the lab tune the options on your earlier years, and see on the later ones whether "
        "the gain is worth a change."
    ),
    Study.Kind.HEALTH: _(
        "Look for drift, a crowd on the floor, under-rated age groups and clubs, and results "
        "that need checking."
    ),
    Study.Kind.MOVING_IN: _(
        "Compare a list of your old system with ours, and find the options that explain each "
        "difference."
    ),
    Study.Kind.FIT: _(
        "You have games but no ratings. Fit opening ratings to the games, and review them before "
        "anything is published."
    ),
}


class StartingPages(DeskAdmin):
    @Page("replay/", TO_START)
    def replay(self, request: HttpRequest) -> FormPage:
        return _choosing_rules(Study.Kind.REPLAY)

    @Page("replay/<slug:slug>/<path:name>/", TO_START)
    def replay_options(self, request: HttpRequest, slug: str, name: str) -> FormPage:
        rating_list, usual = _list_and_rules(slug, name)

        def act(data: dict[str, Any]) -> HttpResponse:
            Past.of(rating_list, data["start"] or date.min)
            return run_as_job(
                request,
                run_replay,
                say("Replaying {list}", list=rating_list),
                slug=slug,
                start=str(data["start"] or ""),
                rules=name,
                options=options_of(data["rules"]),
                beside=data["beside"],
            )

        return FormPage(
            partial(forms.ReplayForm, rules=usual, dates=[]),
            act,
            title=say("Replay {list} under {rules}", list=rating_list, rules=name).text(gettext),
            button=_("Replay"),
            intro=_("Change the options that you want to try. No published list changes."),
            template="admin/lab/replay_form.html",
        )

    @Page("search/", TO_START)
    def search(self, request: HttpRequest) -> FormPage:
        return _choosing_rules(Study.Kind.SEARCH)

    @Page("search/<slug:slug>/<path:name>/", TO_START)
    def search_options(self, request: HttpRequest, slug: str, name: str) -> FormPage:
        rating_list, usual = _list_and_rules(slug, name)

        def act(data: dict[str, Any]) -> HttpResponse:
            start, later_from = data["start"] or date.min, data["later_from"]
            dates = [day for day in Past.of(rating_list, start).dates() if day >= start]
            if later_from and not dates[0] < later_from <= dates[-1]:
                raise Refusal(
                    say(
                        "Judge from a date after {first}, and no later than {last}.",
                        first=dates[0],
                        last=dates[-1],
                    )
                )
            return run_as_job(
                request,
                run_search,
                say("Finding better settings for {list}", list=rating_list),
                slug=slug,
                rules=name,
                options=options_of(usual),
                moving=data["moving"],
                start=str(data["start"] or ""),
                later_from=str(later_from or ""),
            )

        return FormPage(
            partial(forms.SearchForm, rules=usual),
            act,
            title=Study.Kind.SEARCH.label,
            button=_("Start the search"),
            intro=f"{rating_list} · {gettext(usual.title)}",
            template="admin/lab/search_options.html",
        )

    @Page("health/", TO_START)
    def health(self, request: HttpRequest) -> FormPage:
        def act(data: dict[str, Any]) -> HttpResponse:
            rating_list, start = data["rating_list"], data["start"]
            Past.of(rating_list, start or date.min)
            title = say("Checking the health of {list}", list=rating_list)
            return run_as_job(
                request, run_health_check, title, slug=rating_list.slug, start=str(start or "")
            )

        return _starting(Study.Kind.HEALTH, forms.HealthForm, act, button=_("Check the list"))

    @Page("moving-in/", TO_START)
    def moving_in(self, request: HttpRequest) -> FormPage:
        def act(data: dict[str, Any]) -> HttpResponse:
            rating_list, day = data["rating_list"], data["day"]
            require_a_rating_date(rating_list, day)
            upload = Upload.store(data["file"].name, data["file"].read(), user_of(request))
            title = say("Comparing {list} with the old system", list=rating_list)
            return run_as_job(
                request, run_moving_in, title, slug=rating_list.slug, day=str(day), upload=upload.pk
            )

        return _starting(Study.Kind.MOVING_IN, forms.MovingInForm, act, button=_("Compare"))

    @Page("fit/", TO_START)
    def fit(self, request: HttpRequest) -> FormPage:
        def act(data: dict[str, Any]) -> HttpResponse:
            rating_list, day = data.pop("rating_list"), data.pop("day")
            refuse_if_ever_rated(rating_list, day)
            title = say("Fitting ratings for {list}", list=rating_list)
            return run_as_job(request, run_fit, title, slug=rating_list.slug, day=str(day), **data)

        waiting = RatingList.objects.exclude(dates__current__isnull=False).first()
        initial = {"rating_list": waiting, "day": timezone.localdate()}
        return _starting(
            Study.Kind.FIT, forms.FitForm, act, button=_("Fit the ratings"), initial=initial
        )


def _choosing_rules(kind: Study.Kind) -> FormPage:
    def act(data: dict[str, Any]) -> HttpResponse:
        rating_list = data["rating_list"]
        own = Past.of(rating_list).own_rules()[-1]
        page = f"admin:lab_study_{kind.value}_options"
        return HttpResponseRedirect(
            reverse(page, args=[rating_list.slug, data["rules"] or own.name])
        )

    return _starting(kind, forms.RulesForm, act, button=_("Next"))


def _list_and_rules(slug: str, name: str) -> tuple[RatingList, RuleSet]:
    """Return the list and the named rule set: with the list's options if it is its own."""
    rating_list = get_object_or_404(RatingList, slug=slug)
    if name not in rule_set_names():
        raise Http404
    own = Past.of(rating_list).own_rules()[-1]
    return rating_list, own if own.name == name else make_rules(name)


def _starting(kind: Study.Kind, form: type[forms.ListForm], act: Any, **options: Any) -> FormPage:
    return FormPage(form, act, title=kind.label, intro=PURPOSES[kind], **options)
