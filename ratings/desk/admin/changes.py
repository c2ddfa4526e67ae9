from collections import defaultdict
from collections.abc import Iterable
from typing import Any

from django.apps import apps
from django.contrib import admin
from django.http import HttpRequest
from django.template.loader import render_to_string
from django.utils.html import format_html
from django.utils.text import capfirst
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from ratings.base.models import Change
from ratings.desk.kit.desk_admin import ReadOnlyAdmin
from ratings.desk.kit.pages import url_of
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


def _look_up_subjects(request: HttpRequest, changes: Iterable[Any]) -> None:
    """Give each change its record's present name and, if the reader may open it, its address."""
    by_kind = defaultdict(list)
    for change in changes:
        if change.subject_key:
            by_kind[change.subject_type].append(change)
    for model in filter(admin.site.is_registered, apps.get_models()):
        kind = model._meta.label_lower
        if kind not in by_kind:
            continue
        records = model._default_manager.filter(pk__in=[c.subject_key for c in by_kind[kind]])
        rows = records.values_list("pk", "name" if kind in NAMED else "pk")
        names = {str(pk): name if kind in NAMED else "" for pk, name in rows}
        may_open = admin.site.get_model_admin(model).has_view_permission(request)
        for change in by_kind[kind]:
            change.subject_name = names.get(change.subject_key, "")
            if may_open and change.subject_key in names:
                change.subject_url = url_of(model(pk=change.subject_key))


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
        _look_up_subjects(request, changes.result_list)
        return changes

    def get_object(self, request: HttpRequest, object_id: str, from_field: Any = None) -> Any:
        change = super().get_object(request, object_id, from_field)
        _look_up_subjects(request, [change] if change else [])
        return change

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
        url = getattr(change, "subject_url", "")
        return format_html('<a href="{}">{}</a>', url, kind) if url else str(kind)

    @admin.display(description=_("what"))
    def sentence(self, change: Change) -> str:
        details = render_to_string("admin/desk/details.html", {"details": shown_details(change)})
        return format_html("{}{}", change, details)
