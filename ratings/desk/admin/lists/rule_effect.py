"""The page that shows what other rules would do, tries conversions, and stores the change."""

from datetime import date
from functools import partial
from hashlib import sha256
from typing import Any

from django import forms
from django.http import Http404, HttpRequest, HttpResponse, HttpResponseRedirect
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from ratings.base.models import Job
from ratings.desk.admin.lists.choices import rule_set_title
from ratings.desk.admin.lists.options_form import shown_value
from ratings.desk.jobs.lists import preview_rules, store_rules
from ratings.desk.kit.desk_admin import DeskAdmin, FormPage, Page
from ratings.desk.kit.forms import LONGEST_REASON
from ratings.desk.kit.pages import result_of, run_as_job
from ratings.engine.options import describe_options, options_of
from ratings.engine.registry import make_rules
from ratings.engine.rule_set import RuleSet
from ratings.formats.limits import HIGHEST_INPUT_RATING
from ratings.lists.compute.rescaling import ConversionLine, exemptions
from ratings.lists.dates import is_published, next_date
from ratings.lists.models import RatingList
from ratings.lists.settings.categories import usual_category
from ratings.lists.settings.conversions import conversion_on
from ratings.lists.settings.rule_change import check_conversion
from ratings.lists.settings.setup import later_rules
from ratings.words import Refusal, say

CHANGE = "lists.change_ratinglist"
FIGURES = ("old", "new", "pivot")
RatingField = partial(
    forms.IntegerField, min_value=1, max_value=HIGHEST_INPUT_RATING, required=False
)


class ChangeForm(forms.Form):
    convert = forms.BooleanField(label=_("Convert the ratings"), required=False)
    old = RatingField(label=_("A rating of"))
    new = RatingField(label=_("becomes"))
    pivot = RatingField(label=_("Nothing changes from"))
    guests = forms.BooleanField(
        label=_("Also convert the ratings that reports give for guests"),
        required=False,
        help_text=_(
            "In games from before this date. Untick it if those are on the new scale already."
        ),
    )
    reason = forms.CharField(
        label=_("Reason for the conversion"),
        required=False,
        max_length=LONGEST_REASON,
        help_text=_("Everyone can read it on the player's sheet."),
    )
    stored = forms.CharField(widget=forms.HiddenInput, required=False)
    """What was set for that date when the page was opened."""

    def figure_fields(self) -> list[forms.BoundField]:
        return [self[name] for name in FIGURES]


class EffectPages(DeskAdmin):
    @Page("<pk>/rules/<int:job>/", CHANGE, readers="lists.view_ratinglist")
    def rules_effect(self, request: HttpRequest, rating_list: RatingList, job: int) -> FormPage:
        preview = result_of(preview_rules, job)
        chosen, line = preview.arguments, preview.result["line"]
        if chosen["slug"] != rating_list.slug:
            raise Http404
        day = date.fromisoformat(chosen["day"])
        conversion = conversion_on(rating_list, day)

        def act(data: dict[str, Any]) -> HttpResponse:
            if "try" in request.POST:
                return start_preview(request, **chosen | _typed_line(data))
            if data["stored"] not in ("", _fingerprint(rating_list, day)):
                raise Refusal(
                    say(
                        "The rules for {day} were changed after you opened this page, so nothing "
                        "was stored. Open it again to see them.",
                        day=day,
                    )
                )
            asked = chosen | _wanted_line(data, line) | {"reason": data["reason"]}
            if asked["line"]:
                check_conversion(rating_list, day, data["reason"])
            return run_as_job(request, store_rules, say("Changing the rules"), **asked)

        return FormPage(
            ChangeForm,
            act,
            title=_("What the new rules do"),
            button=_("Change the rules"),
            initial={
                **dict(zip(FIGURES, line or (), strict=False)),
                "convert": bool(line),
                "guests": preview.result.get("guests", True),
                "reason": conversion.reason
                if conversion
                else gettext("Conversion to the new rules."),
                "stored": _fingerprint(rating_list, day),
            },
            template="admin/officer/rules_effect.html",
            conversion=conversion,
            **_shown(rating_list, day, preview),
        )


def start_preview(request: HttpRequest, **chosen: Any) -> HttpResponseRedirect:
    return run_as_job(request, preview_rules, say("Trying the rules"), **chosen)


def _typed_line(data: dict[str, Any]) -> dict[str, Any]:
    """Return the conversion in the form as a job's arguments."""
    old, new, pivot = (data[name] for name in FIGURES)
    if not (old and new and pivot):
        raise Refusal(say("Fill in all three figures of the conversion."))
    return {"line": ConversionLine(old, new, pivot).figures, "guests": data["guests"]}


def _wanted_line(data: dict[str, Any], shown: list[int] | None) -> dict[str, Any]:
    if data["convert"]:
        return _typed_line(data)
    figures = [data[name] for name in FIGURES]
    if any(figures) and figures != shown:
        raise Refusal(
            say("You typed figures for a conversion. Tick “Convert the ratings”, or empty them.")
        )
    return {"line": None}


def _fingerprint(rating_list: RatingList, day: date) -> str:
    rules, conversion = rating_list.rules_on(day), conversion_on(rating_list, day)
    line = conversion and ConversionLine.of(conversion)
    stored = (rules.name, options_of(rules), line, is_published(rating_list, day))
    return sha256(repr(stored).encode()).hexdigest()


def _shown(rating_list: RatingList, day: date, preview: Job) -> dict[str, Any]:
    result: Any = preview.result
    rules = make_rules(preview.arguments["rules"], preview.arguments["options"])
    is_set = rating_list.rules_on(day) == rules
    earlier = rating_list.rules_on(rating_list.calendar.before(day))
    other_play = usual_category(rating_list, rules) not in (
        usual_category(rating_list, earlier),
        rating_list.category_id,
    )
    return {
        "day": day,
        "tried_at": preview.created_at,
        "rules": rules,
        "rules_title": rule_set_title(rules.name),
        "is_set": is_set,
        "changed_options": _changed_options(
            earlier if is_set else rating_list.rules_on(day), rules
        ),
        "tallies": result["tallies"],
        "classes": [
            (name, [tally["classes"].get(name, 0) for tally in result["tallies"]])
            for name in dict.fromkeys([*rules.classes.names, *result["classes"]])
            if name in result["classes"]
        ],
        "line": result["line"],
        "exempt": exemptions(rating_list, day).values("player").distinct().count(),
        "later": later_rules(rating_list, day),
        "other_play": other_play,
        "other_scoring": rules.scoring != earlier.scoring,
        "too_early": day > next_date(rating_list),
        "day_before": rating_list.calendar.before(day),
        "published": is_published(rating_list, day),
    }


def _changed_options(old: RuleSet, new: RuleSet) -> list[dict[str, str]]:
    if old.name != new.name:
        return []
    return [
        {"label": gettext(now.label), "old": shown_value(was), "new": shown_value(now)}
        for was, now in zip(describe_options(old), describe_options(new), strict=True)
        if was.value != now.value
    ]
