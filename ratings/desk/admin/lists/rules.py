"""Choosing a list's rules: the options, then what they would do, then the change."""

from datetime import date
from functools import partial
from typing import Any

from django import forms
from django.http import Http404, HttpRequest, HttpResponse, HttpResponseRedirect
from django.urls import reverse
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from ratings.desk import list_jobs
from ratings.desk.admin.lists.choices import date_choices, rule_set_choices, rule_set_title
from ratings.desk.admin.lists.options_form import OptionsForm, shown_value
from ratings.desk.admin.officer_admin import start
from ratings.desk.kit import DeskAdmin, page, result_of, tell, url_of, user_of
from ratings.desk.kit.forms import LONGEST_REASON
from ratings.engine.options import describe_options, options_of
from ratings.engine.registry import make_rules
from ratings.engine.rule_set import RuleSet
from ratings.formats.limits import HIGHEST_RATING
from ratings.lists.adjusting import is_published
from ratings.lists.dates import last_published_date, next_date
from ratings.lists.models import RatingList
from ratings.lists.rule_change import Conversion, conversion_on
from ratings.lists.setup import choose_rules
from ratings.words import say

CHANGE = "lists.change_ratinglist"
LINE = ("old", "new", "pivot")
RatingField = partial(forms.IntegerField, min_value=1, max_value=HIGHEST_RATING)


class LineForm(forms.Form):
    old = RatingField(label=_("A rating of"))
    new = RatingField(label=_("becomes"))
    pivot = RatingField(label=_("Nothing changes from"))


class ChangeForm(forms.Form):
    convert = forms.BooleanField(label=_("Convert the ratings"), required=False)
    reason = forms.CharField(
        label=_("Reason for the conversion"),
        required=False,
        max_length=LONGEST_REASON,
        help_text=_("Everyone can read it on the player's sheet."),
    )


class RulePages(DeskAdmin):
    @page("<pk>/rules/", CHANGE, _("Change the rules"))
    def rules(self, request: HttpRequest, rating_list: RatingList) -> HttpResponse:
        begun = last_published_date(rating_list) is not None
        dates = date_choices(rating_list) if begun else []
        day = request.GET.get("day", "")
        first = date.fromisoformat(day) if day in dict(dates) else next_date(rating_list)
        now = rating_list.rules_on(first)
        name = request.GET.get("rules", now.name)
        rules = now if name == now.name else make_rules(name)

        def act(data: dict[str, Any]) -> HttpResponse:
            if begun:
                chosen: dict[str, Any] = {"rules": rules.name, "options": options_of(data["rules"])}
                return _preview(request, slug=rating_list.slug, day=str(data["day"]), **chosen)
            choose_rules(rating_list, data["rules"], None, user_of(request))
            tell(request, say("The rules of {list} are set.", list=rating_list.name))
            return HttpResponseRedirect(reverse("admin:index"))

        return self.form_page(
            request,
            partial(OptionsForm, rules=rules, dates=dates),
            act,
            title=_("Rules"),
            button=_("Show what they do") if begun else _("Use these rules"),
            record=rating_list,
            initial={"day": str(first)},
            template="admin/officer/rules.html",
            rule_sets=rule_set_choices(),
            chosen=rules.name,
        )

    @page("<pk>/rules/<int:job>/", CHANGE)
    def rules_effect(self, request: HttpRequest, rating_list: RatingList, job: int) -> HttpResponse:
        preview = result_of(list_jobs.preview_rules, job)
        result, chosen = preview.result, preview.arguments
        if chosen["slug"] != rating_list.slug:
            raise Http404
        day, line = date.fromisoformat(chosen["day"]), result["line"]
        rules = make_rules(chosen["rules"], chosen["options"])
        tallies = result["tallies"]

        def act(data: dict[str, Any]) -> HttpResponse:
            asked = {"line": line if data["convert"] else None, "reason": data["reason"]}
            return start(
                request, list_jobs.store_rules, say("Changing the rules"), **chosen | asked
            )

        return self.form_page(
            request,
            ChangeForm,
            act,
            title=_("What the new rules do"),
            button=_("Change the rules"),
            record=rating_list,
            initial={"convert": bool(line), "reason": gettext("Conversion to the new rules.")},
            template="admin/officer/rules_effect.html",
            day=day,
            rules=rules,
            rules_title=rule_set_title(rules.name),
            changed_options=_changed_options(rating_list.rules_on(day), rules),
            tallies=tallies,
            classes=[
                (name, [tally["classes"].get(name, 0) for tally in tallies])
                for name in dict.fromkeys([*rules.classes.names, *result["classes"]])
                if name in result["classes"]
            ],
            line=line,
            line_form=LineForm(initial=dict(zip(LINE, line or (), strict=False))),
            line_url=reverse("admin:lists_ratinglist_other_line", args=[rating_list.pk, job]),
            converted_before=conversion_on(rating_list, day),
            too_early=day > next_date(rating_list),
            day_before=rating_list.calendar.before(day),
            published=is_published(rating_list, day),
        )

    @page("<pk>/rules/<int:job>/conversion/", CHANGE)
    def other_line(self, request: HttpRequest, rating_list: RatingList, job: int) -> HttpResponse:
        chosen = result_of(list_jobs.preview_rules, job).arguments

        def act(data: dict[str, Any]) -> HttpResponse:
            Conversion(**data)
            return _preview(request, **chosen | {"line": [data[name] for name in LINE]})

        title, button = _("Conversion"), _("Show what it does")
        return self.form_page(
            request, LineForm, act, title=title, button=button, record=rating_list
        )


def rules_url(rating_list: RatingList, day: date | None) -> str:
    return url_of(rating_list, "rules") + (f"?day={day}" if day else "")


def _preview(request: HttpRequest, line: list[int] | None = None, **chosen: Any) -> HttpResponse:
    return start(request, list_jobs.preview_rules, say("Trying the rules"), line=line, **chosen)


def _changed_options(old: RuleSet, new: RuleSet) -> list[dict[str, str]]:
    if old.name != new.name:
        return []
    return [
        {"label": gettext(now.label), "old": shown_value(was), "new": shown_value(now)}
        for was, now in zip(describe_options(old), describe_options(new), strict=True)
        if was.value != now.value
    ]
