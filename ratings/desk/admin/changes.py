from collections import defaultdict
from collections.abc import Iterable
from typing import Any

from django.apps import apps
from django.contrib import admin
from django.http import HttpRequest
from django.template.loader import render_to_string
from django.urls import NoReverseMatch
from django.utils.html import format_html
from django.utils.text import capfirst
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from ratings.base.models import Change
from ratings.desk.kit import ReadOnlyAdmin, url_of
from ratings.desk.kit.values import shown_details

NAMED = {
    *("players.player", "players.club", "lists.ratinglist"),
    *("tournaments.tournament", "tournaments.report"),
}


class KindFilter(admin.SimpleListFilter):
    title = _("kind of record")
    parameter_name = "kind"

    def lookups(self, request: HttpRequest, model_admin: Any) -> list[tuple[str, str]]:
        kinds = [model._meta for model in apps.get_models() if admin.site.is_registered(model)]
        labels = [(kind.label_lower, capfirst(str(kind.verbose_name))) for kind in kinds]
        return sorted(labels, key=lambda pair: pair[1])

    def queryset(self, request: HttpRequest, queryset: Any) -> Any:
        return queryset.filter(subject_type=self.value()) if self.value() else queryset


def _name_subjects(changes: Iterable[Any]) -> None:
    """By the name that each has today, with one query for each kind of record."""
    by_kind = defaultdict(list)
    for change in changes:
        if change.subject_type in NAMED and change.subject_key.isdecimal():
            by_kind[change.subject_type].append(change)
    for kind, own in by_kind.items():
        records = apps.get_model(kind).objects.filter(pk__in=[each.subject_key for each in own])
        names = dict(records.values_list("pk", "name"))
        for change in own:
            change.subject_name = names.get(int(change.subject_key), "")


@admin.register(Change)
class ChangeAdmin(ReadOnlyAdmin):
    list_display = ["sentence", "subject", "who", "at"]
    fields = ["sentence", "subject", "who", "at"]
    list_display_links = None
    list_filter = ["at", KindFilter]
    search_fields = ["=by"]
    search_help_text = _("The name of an account.")
    sortable_by = ["at"]

    def get_changelist_instance(self, request: HttpRequest) -> Any:
        changes = super().get_changelist_instance(request)
        _name_subjects(changes.result_list)
        return changes

    @admin.display(description=_("who"))
    def who(self, change: Change) -> str:
        return change.by or gettext("a command or the job")

    @admin.display(description=_("record"))
    def subject(self, change: Change) -> str:
        try:
            model = apps.get_model(change.subject_type)
        except (LookupError, ValueError):
            return change.subject_type
        kind = capfirst(model._meta.verbose_name)
        if name := getattr(change, "subject_name", ""):
            kind = f"{kind}: {name}"
        try:
            url = url_of(model(pk=change.subject_key)) if change.subject_key else ""
        except NoReverseMatch:
            url = ""
        return format_html('<a href="{}">{}</a>', url, kind) if url else str(kind)

    @admin.display(description=_("what"))
    def sentence(self, change: Change) -> str:
        details = render_to_string("admin/desk/details.html", {"details": shown_details(change)})
        return format_html("{}{}", change, details)
