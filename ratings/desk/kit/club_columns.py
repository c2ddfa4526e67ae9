"""Leaves the columns, filters and fields that a single club has no use for out of the desk."""

from typing import Any

from django import forms
from django.contrib import admin
from django.http import HttpRequest
from django.utils.translation import gettext

from ratings.players.models import OutsideRating
from ratings.web.lacks import Lacks

LACKED_AS = {
    "member_id": "ids",
    "club": "clubs",
    "rating_class": "classes",
    "category": "categories",
    "rating_list": "only_list",
    "rating_date__rating_list": "only_list",
}
"""By the name of a column, filter or field, the attribute of `Lacks` that leaves it out."""
SELDOM_NEEDED = {
    *("member_id", "federation", "title", "fide_id"),
    *("fide_for_foreign", "deadline_days", "hold_days"),
}
"""Fields that a club finds folded away, since one that plays rated games may want them."""


class ClubColumnsAdmin(admin.ModelAdmin):
    def get_list_display(self, request: HttpRequest) -> Any:
        first, *others = super().get_list_display(request)
        return [first, *_kept(others)]

    def get_list_filter(self, request: HttpRequest) -> Any:
        return _kept(super().get_list_filter(request))

    def get_changelist_instance(self, request: HttpRequest) -> Any:
        changelist: Any = super().get_changelist_instance(request)
        if changelist.search_help_text and Lacks().ids:
            changelist.search_help_text = None
        return changelist

    def get_fieldsets(self, request: HttpRequest, obj: Any = None) -> Any:
        fieldsets: Any = super().get_fieldsets(request, obj)
        if not any(SELDOM_NEEDED.intersection(each["fields"]) for _, each in fieldsets):
            return fieldsets
        return _with_folded_fields(fieldsets) if Lacks().ids else fieldsets

    def get_inline_instances(self, request: HttpRequest, obj: Any = None) -> Any:
        inlines: Any = super().get_inline_instances(request, obj)
        for inline in inlines:
            if inline.model is OutsideRating and Lacks().ids:
                inline.classes = ["collapse"]
        return inlines


def hide_lacked_fields(form: forms.BaseForm) -> None:
    """Hide the optional fields for what a club lacks, and a choice among one list."""
    lacks = Lacks()
    for name, field in form.fields.items():
        if name == "rating_list" and isinstance(field, forms.ModelChoiceField) and lacks.only_list:
            field.widget, field.initial = forms.HiddenInput(), lacks.only_list.pk
        elif name in ("club", "rating_class") and getattr(lacks, LACKED_AS[name]):
            field.widget = field.widget if field.required else forms.HiddenInput()


def _with_folded_fields(fieldsets: Any) -> list[Any]:
    shown, folded = [], []
    for title, options in fieldsets:
        fields, is_folded = options["fields"], "collapse" in options.get("classes", ())
        folded += [name for name in fields if is_folded or name in SELDOM_NEEDED]
        if kept := [name for name in fields if name not in folded]:
            shown.append((title, options | {"fields": kept}))
    return [*shown, (gettext("Seldom needed"), {"fields": folded, "classes": ["collapse"]})]


def _kept(columns: Any) -> list[Any]:
    lacks = Lacks()
    names = (getattr(each, "parameter_name", each) for each in columns)
    return [
        column
        for column, name in zip(columns, names, strict=True)
        if not (name in LACKED_AS and getattr(lacks, LACKED_AS[name]))
    ]
