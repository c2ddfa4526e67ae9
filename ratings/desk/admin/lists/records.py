"""Admin pages for a list's rules, rating dates and rated games."""

from typing import Any

from django.contrib import admin
from django.http import HttpRequest, HttpResponse, HttpResponseRedirect
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from ratings.desk.admin.lists.choices import rule_set_title
from ratings.desk.admin.lists.options_form import shown_value
from ratings.desk.admin.lists.rule_effect import CHANGE
from ratings.desk.admin.officer_admin import RecordPageAdmin
from ratings.desk.kit.desk_admin import ButtonPage, FormPage, Page, ReadOnlyAdmin
from ratings.desk.kit.pages import tell, url_of, user_of
from ratings.engine.options import describe_options
from ratings.lists.dates import is_published
from ratings.lists.models import ListRules, RatedGame, RatingDate
from ratings.lists.settings.conversions import conversion_on
from ratings.lists.settings.rule_change import cancel_rules
from ratings.words import say


def _is_planned(rules: ListRules) -> bool:
    return rules.valid_from is not None and not is_published(rules.rating_list, rules.valid_from)


@admin.register(ListRules)
class ListRulesAdmin(RecordPageAdmin):
    list_display = ["title", "rating_list", "valid_from"]
    list_select_related = ["rating_list"]
    ordering = ["rating_list", "id"]

    def history_subject(self, record: ListRules) -> Any:
        return record.rating_list

    @admin.display(description=_("rule set"))
    def title(self, rules: ListRules) -> str:
        return rule_set_title(rules.rule_set)

    def record_page(self, request: HttpRequest, rules: ListRules) -> HttpResponse:
        options = describe_options(rules.make())
        return self.show(
            request,
            "admin/officer/list_rules.html",
            self.title(rules),
            rules,
            options=[
                (gettext(info.label), shown_value(info), info.value != info.default)
                for info in options
            ],
            conversion=rules.valid_from and conversion_on(rules.rating_list, rules.valid_from),
            buttons=self.record_buttons(request, rules),
        )

    @Page("<pk>/edit/", CHANGE, _("Change the rules"))
    def edit(self, request: HttpRequest, rules: ListRules) -> HttpResponse:
        query = f"?day={rules.valid_from}" if _is_planned(rules) else ""
        return HttpResponseRedirect(url_of(rules.rating_list, "rules") + query)

    @Page("<pk>/cancel/", CHANGE, _("Call this change off"), _is_planned)
    def cancel(self, request: HttpRequest, rules: ListRules) -> FormPage:
        def act() -> HttpResponse:
            cancel_rules(rules, user_of(request))
            tell(request, say("The change of rules for {day} is off.", day=rules.valid_from))
            return HttpResponseRedirect(url_of(rules.rating_list))

        intro = _("The earlier rules go on, and any conversion of the ratings is withdrawn.")
        return ButtonPage(act, intro=intro)


@admin.register(RatingDate)
class RatingDateAdmin(ReadOnlyAdmin):
    list_display = fields = ("date", "rating_list", "deadline", "current")
    list_filter = ["rating_list"]
    ordering = ["-date", "rating_list"]
    joined = ("rating_list", "current__rating_date__rating_list")
    deferred = ("current__legend", "current__options")

    @Page(
        "<pk>/deadline/",
        "lists.change_ratingdate",
        _("Move a deadline"),
        lambda rating_date: rating_date.current_id is None and not rating_date.is_continuous,
    )
    def move(self, request: HttpRequest, rating_date: RatingDate) -> HttpResponse:
        return HttpResponseRedirect(
            f"{url_of(rating_date.rating_list, 'deadline')}?day={rating_date.date}"
        )


@admin.register(RatedGame)
class RatedGameAdmin(ReadOnlyAdmin):
    list_display = fields = ("game", "rating_date")
    list_select_related = ["game__white__player", "game__black__player", "rating_date__rating_list"]
    sortable_by = ()
    ordering = ["-id"]
