"""Choosing a list's rules and their options. Once it has begun, their effect is shown first."""

from datetime import date
from functools import partial
from typing import Any

from django.contrib import messages
from django.http import HttpRequest, HttpResponse, HttpResponseRedirect
from django.urls import reverse
from django.utils.translation import gettext_lazy as _

from ratings.desk.admin.lists.choices import date_choices, rule_set_choices
from ratings.desk.admin.lists.options_form import OptionsForm
from ratings.desk.admin.lists.rule_effect import CHANGE, EffectPages, start_preview
from ratings.desk.kit.desk_admin import FormPage, Page
from ratings.desk.kit.pages import tell, url_of, user_of
from ratings.engine.options import options_of
from ratings.engine.registry import make_rules
from ratings.engine.rule_set import RuleSet
from ratings.lab.models import Study
from ratings.lab.studies.settings import rules_found
from ratings.lists.dates import last_published_date, next_date
from ratings.lists.models import RatingList
from ratings.lists.settings.setup import set_list
from ratings.words import Refusal, say


class RulePages(EffectPages):
    @Page("<pk>/rules/", CHANGE, _("Change the rules"))
    def rules(self, request: HttpRequest, rating_list: RatingList) -> FormPage:
        begun = last_published_date(rating_list) is not None
        dates = date_choices(rating_list) if begun else []
        day = request.GET.get("day", "")
        first = date.fromisoformat(day) if day in dict(dates) else next_date(rating_list)
        now = rating_list.rules_on(first)
        name = request.GET.get("rules", now.name)
        rules = now if name == now.name else make_rules(name)
        study = _search_for(rating_list, rules, request.GET.get("study", ""))
        if study:
            rules = rules_found(study, rules)

        def act(data: dict[str, Any]) -> HttpResponse:
            if begun:
                return _try_rules(request, rating_list, data["rules"], data["day"])
            tell(request, say("The rules of {list} are set.", list=rating_list))
            set_list(
                rating_list.slug,
                rules=rules.name,
                options=options_of(data["rules"]),
                by=user_of(request),
                tell=partial(tell, request, level=messages.WARNING),
            )
            return HttpResponseRedirect(reverse("admin:index"))

        return FormPage(
            partial(OptionsForm, rules=rules, dates=dates),
            act,
            title=_("Rules"),
            button=_("Show what they do") if begun else _("Use these rules"),
            initial={"day": str(first)},
            template="admin/officer/rules.html",
            rule_sets=rule_set_choices(),
            chosen=rules.name,
            intro=study and _("The options are those that the lab found. Nothing is stored yet."),
        )

    @Page("<pk>/rules/next/", CHANGE)
    def next_rules(self, request: HttpRequest, rating_list: RatingList) -> HttpResponse:
        """Show what the rules that are set for the next list do."""
        if request.method != "POST":
            return HttpResponseRedirect(url_of(rating_list, "rules"))
        day = next_date(rating_list)
        return _try_rules(request, rating_list, rating_list.rules_on(day), day)


def _search_for(rating_list: RatingList, rules: RuleSet, key: str) -> Study | None:
    """Return the lab's search that led here, unless another rule set was chosen since."""
    if not key:
        return None
    searches = Study.objects.filter(rating_list=rating_list, kind=Study.Kind.SEARCH)
    study = searches.filter(pk=key).first() if key.isdecimal() else None
    if study is None:
        raise Refusal(say("That study no longer exists, so its settings cannot be filled in."))
    return study if study.details["rules"] == rules.name else None


def _try_rules(
    request: HttpRequest, rating_list: RatingList, rules: RuleSet, day: date
) -> HttpResponse:
    chosen = {"rules": rules.name, "options": options_of(rules), "line": None}
    return start_preview(request, slug=rating_list.slug, day=str(day), **chosen)
