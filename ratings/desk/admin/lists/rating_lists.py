from typing import Any

from django import forms
from django.contrib import admin, messages
from django.core.exceptions import PermissionDenied
from django.db.models import F
from django.http import HttpRequest, HttpResponse, HttpResponseRedirect
from django.urls import reverse
from django.utils.html import format_html_join
from django.utils.text import slugify
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from ratings.base.locks import lock_records_shared
from ratings.desk.admin.lists.choices import rule_set_choices, rule_set_title
from ratings.desk.admin.lists.earlier_games import EarlierGamePages
from ratings.desk.admin.lists.gate import GatePages
from ratings.desk.admin.lists.late_games import LateGamePages
from ratings.desk.admin.lists.rules import RulePages
from ratings.desk.admin.officer_admin import changed, link
from ratings.desk.kit.desk_admin import ButtonPage, FormPage, Page
from ratings.desk.kit.forms import NAMES_FIELDSET
from ratings.desk.kit.pages import tell, url_of, user_of
from ratings.lists.dates import last_published_date, next_date
from ratings.lists.models import RatingList
from ratings.lists.settings.calendar_change import follow_calendar
from ratings.lists.settings.editing import delete_list
from ratings.lists.settings.foreign_members import check_fide_for_foreign, describe_foreign
from ratings.lists.settings.setup import set_list
from ratings.lists.settings.standard_lists import check_standard_list, mark_borrowing_dates
from ratings.web.forms import refusals_on
from ratings.web.templatetags import figures
from ratings.words import Refusal, say


class NewListForm(forms.Form):
    name = forms.CharField(label=_("Name"), max_length=100)
    slug = forms.SlugField(
        label=_("Short name"),
        max_length=50,
        required=False,
        help_text=_("Part of its address. Empty: made from the name."),
    )
    rules = forms.ChoiceField(
        label=_("Rule set"), choices=rule_set_choices, help_text=_("Its options come next.")
    )
    category = forms.CharField(
        label=_("Category"),
        max_length=50,
        required=False,
        help_text=_(
            "The kind of play that it rates, such as standard, rapid or blitz. "
            "Empty: the usual one for these rules and their time control."
        ),
    )
    calendar = forms.ChoiceField(
        label=_("Calendar"),
        required=False,
        choices=[("", _("the usual one for these rules")), *RatingList.Frequency.choices],
    )


class ListForm(forms.ModelForm):
    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        if "hold_days" in self.fields:
            self.fields["hold_days"].required = False
        if "weekday" in self.fields:
            self.fields["weekday"].required = False  # Only a weekly list has a use for it.

    def clean_hold_days(self) -> int:
        days = self.cleaned_data["hold_days"]
        return self.instance.hold_days if days is None else days

    def clean_weekday(self) -> int:
        day = self.cleaned_data["weekday"]
        return day if isinstance(day, int) else self.instance.weekday

    def clean(self) -> dict[str, Any] | None:
        with refusals_on(self, "standard_list"):
            check_standard_list(self.instance, self.cleaned_data.get("standard_list"))
        if self.cleaned_data.get("fide_for_foreign") and "fide_for_foreign" in self.changed_data:
            with refusals_on(self, "fide_for_foreign"):
                check_fide_for_foreign(self.instance)
        return super().clean()


@admin.register(RatingList)
class RatingListAdmin(GatePages, LateGamePages, EarlierGamePages, RulePages):
    forbidden = ("delete",)
    form = ListForm
    list_display = ["name", "category", "frequency", "next_list", "needs_approval"]
    list_select_related = ["category"]
    fieldsets = [
        (None, {"fields": ["name", "slug", "category", "rule_sets", "fide_for_foreign"]}),
        NAMES_FIELDSET,
        (_("Calendar"), {"fields": ["frequency", "month", "weekday", "deadline_days"]}),
        (_("Publication"), {"fields": ["needs_approval", "hold_days", "automatic_from"]}),
        (_("Seldom needed"), {"fields": ["games_from", "standard_list"], "classes": ["collapse"]}),
    ]

    def get_readonly_fields(self, request: HttpRequest, obj: Any = None) -> list[str]:
        return ["rule_sets", *(["slug", "category"] if obj and last_published_date(obj) else [])]

    def get_view_on_site_url(self, obj: Any = None) -> str | None:
        return reverse("list", args=[obj.slug]) if obj and obj.slug else None

    def add_view(self, request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponse:
        if not self.has_add_permission(request):
            raise PermissionDenied

        def act(data: dict[str, Any]) -> HttpResponse:
            slug = data.pop("slug") or slugify(data["name"])[:50]
            if not slug or RatingList.objects.filter(slug=slug).exists():
                raise Refusal(say("Give a short name that no other list has."))
            rating_list = set_list(slug, **data, by=user_of(request))
            tell(request, say("{list} is made. Now check its options.", list=rating_list))
            return HttpResponseRedirect(url_of(rating_list, "rules"))

        form = FormPage(NewListForm, act, button=_("Make the list"))
        return self.show_form(request, form, _("New list"))

    def save_model(self, request: HttpRequest, obj: Any, form: Any, change: bool) -> None:
        lock_records_shared()
        old = RatingList.objects.select_for_update(no_key=True).get(pk=obj.pk)
        if "category" in form.changed_data:
            set_list(old.slug, category=obj.category_id, by=user_of(request))
        obj.save(update_fields=form.changed_data)
        for note in follow_calendar(old, obj, user_of(request)):
            tell(request, note, messages.WARNING)
        if "fide_for_foreign" in form.changed_data:
            tell(request, describe_foreign(obj))
        obj.reads_otherwise = "standard_list" in form.changed_data
        if obj.reads_otherwise:
            mark_borrowing_dates(obj)

    def response_change(self, request: HttpRequest, obj: Any) -> HttpResponse:
        if obj.reads_otherwise and last_published_date(obj):
            return changed(request, say("Saved: {name}.", name=obj.name), obj, published=True)
        return super().response_change(request, obj)

    @admin.display(description=_("next rating date"))
    def next_list(self, rating_list: RatingList) -> str:
        return link(rating_list, figures.day(next_date(rating_list)), "draft")

    @admin.display(description=_("rules"))
    def rule_sets(self, rating_list: RatingList) -> str:
        lines = []
        for rules in rating_list.rules.order_by(F("valid_from").asc(nulls_first=True)):
            text = gettext("{rules}, from {day}") if rules.valid_from else "{rules}"
            title = text.format(
                rules=rule_set_title(rules.rule_set), day=figures.day(rules.valid_from)
            )
            lines.append([link(rules, title)])
        return format_html_join("", "<div>{}</div>", lines)

    @Page(
        "<pk>/remove/",
        "lists.delete_ratinglist",
        _("Delete"),
        lambda rating_list: not last_published_date(rating_list),
    )
    def remove(self, request: HttpRequest, rating_list: RatingList) -> FormPage:
        def act() -> HttpResponse:
            delete_list(rating_list, user_of(request))
            tell(request, say("The list {list} was deleted.", list=rating_list))
            return HttpResponseRedirect(self.list_url())

        return ButtonPage(
            act,
            button=_("Delete the list"),
            danger=True,
            intro=_("Its rules, draft and adjustments go with it. Games and members stay."),
        )
